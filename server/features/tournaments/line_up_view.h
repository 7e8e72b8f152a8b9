/* The members of a tournament that say where its entrants came from, how they are seeded, and which
 * rounds they sit out. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_LINE_UP_VIEW_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_LINE_UP_VIEW_H

#include "common/buffer.h"
#include "server/features/tournaments/store/tournaments.h"

void line_up_emit(Buffer *out, Store *store, const TournamentRecord *tournament);

#endif
