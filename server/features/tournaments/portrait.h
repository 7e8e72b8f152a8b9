/* A whole tournament as it is shown, to a caller or to a webhook. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_PORTRAIT_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_PORTRAIT_H

#include "api/problem.h"
#include "common/buffer.h"
#include "rules/standings.h"
#include "server/features/tournaments/store/tournaments.h"

/* Each sets the problem if it fails, and what it loads must be freed either way. */
bool portrait_load_crosstable(Store *store, const TournamentRecord *tournament, Rounds rounds,
                              Crosstable *crosstable, Problem *problem);
bool portrait_load_standings(Store *store, const TournamentRecord *tournament,
                             Crosstable *crosstable, Standings *standings, Problem *problem);
bool portrait_emit(Buffer *out, Store *store, const TournamentRecord *tournament, Problem *problem);

#endif
