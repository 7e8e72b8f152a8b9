/* What a restore carries over of accounts: removals, suspensions, rights, names, passwords and
 * tokens. See commit/carrying.h. */
#ifndef MORPION_SERVER_SITE_PLAYERS_CARRYING_ACCOUNTS_H
#define MORPION_SERVER_SITE_PLAYERS_CARRYING_ACCOUNTS_H

#include "server/site/commit/carrying.h"

/* It also calls each feature's `carry_over_player`. */
void carrying_accounts(Carrying *carrying);
/* Once every replaced database is among the `newer`: counts those whom none of them has. */
void carrying_count_unknown_players(Carrying *carrying);

#endif
