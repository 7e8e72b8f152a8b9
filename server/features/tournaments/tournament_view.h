/* Tournaments and their rounds on the wire, for callers and webhooks. False sets the problem. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_TOURNAMENT_VIEW_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_TOURNAMENT_VIEW_H

#include "api/problem.h"
#include "common/buffer.h"
#include "server/features/tournaments/store/tournaments.h"

/* By their numbers, then NULL. */
extern const char *const TOURNAMENT_STATUS_NAMES[];

bool tournament_emit(Buffer *out, Store *store, const TournamentRecord *tournament,
                     Problem *problem);
/* The items of a list. */
bool tournament_emit_rounds(Buffer *out, Store *store, const TournamentRecord *tournament,
                            Rounds rounds, Problem *problem);

#endif
