/* A webhook hears only what its owner could ask for. So it ends with the token that made it, and is
 * silent while its owner is suspended.
 *
 * A token that ends only because it was the oldest of too many leaves its webhook alone: a script
 * that signs in at each run has not asked to stop. That webhook then has no living token, and nor
 * has one from before tokens were noted. Either could be a thief's, so the next change of password
 * ends it, and so does the end of its owner's last token. */
#ifndef MORPION_SERVER_FEATURES_WEBHOOKS_OWNERS_H
#define MORPION_SERVER_FEATURES_WEBHOOKS_OWNERS_H

#include "server/site/commit/txn.h"

void owners_follow_token(Txn *txn, const Event *event);
void owners_follow_password(Txn *txn, const Event *event);
void owners_follow_suspension(Txn *txn, const Event *event);
/* All of the event's player's. */
void owners_remove_webhooks(Txn *txn, const Event *event);

/* After a restore, those that have been deleted since the backup: a player's, and the admin's. */
void owners_carry_over_player(Carrying *carrying, const PlayerRecord *player);
void owners_carry_over_admin(Carrying *carrying);

#endif
