/* Who may see a program: its entrant, and whoever runs its tournament at present. Anybody else is
 * told that there is none. Each function that returns false has set the problem. */
#ifndef MORPION_SERVER_FEATURES_SUBMISSIONS_ROUTES_FINDING_H
#define MORPION_SERVER_FEATURES_SUBMISSIONS_ROUTES_FINDING_H

#include "server/features/submissions/store.h"
#include "server/features/tournaments/store/records.h"
#include "server/site/calls/call.h"

bool finding_may_see(Call *call, Store *store, int64_t tournament, PlayerKey owner);

/* The one that the path names. */
bool finding_program(Call *call, Store *store, ProgramRecord *program);

/* The tournament that the path names, and whose programs in it are meant: those of `named`, which
 * is an id, a name or NULL, or else the caller's own. An organiser who names nobody gets a player
 * without a key. */
bool finding_whose(Call *call, Store *store, const char *named, TournamentRecord *tournament,
                   PlayerRecord *player);

#endif
