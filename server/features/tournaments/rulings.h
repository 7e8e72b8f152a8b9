/* An organiser's word on one game. As the functions of play.h. `actor` may be TOURNAMENT_ADMIN. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_RULINGS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_RULINGS_H

#include "server/site/commit/txn.h"

/* Of an unfinished one. */
Snapshot *rulings_adjudicate(Txn *txn, Snapshot *match, PlayerKey actor, Side winner);
/* Of a finished one, for its tournament's standings alone. `note` may be NULL. */
Snapshot *rulings_correct(Txn *txn, Snapshot *match, PlayerKey actor, Side winner,
                          const char *note);

#endif
