/* A tournament's name, and whether it is hidden. The name is the one text that an organiser can put
 * before other people, so moderators may change both at any time.
 *
 * A hidden tournament goes on for its organisers and entrants, and its games and results stay. To
 * anybody else it does not exist: store/parts.h says who may see it, and that it invites nobody.
 *
 * A name that a moderator has given is locked. To refuse only the old name would be no use, since
 * it could come back with one letter changed. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_TITLES_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_TITLES_H

#include "server/features/tournaments/store/records.h"
#include "server/site/commit/txn.h"

/* Saves a record whose `name`, `name_locked` or `hidden` has been changed, whatever its status, and
 * tells the features. `author` has written a new name, and is 0 if no player has. */
void tournament_save_title(Txn *txn, TournamentRecord *tournament, PlayerKey author);

#endif
