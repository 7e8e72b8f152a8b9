/* A ladder may have a million rounds, of which a reader can be given only some. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_LATEST_ROUNDS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_LATEST_ROUNDS_H

#include "server/features/tournaments/store/tournaments.h"

/* The last of those rounds, as few as hold that many pairings; all of them if they hold fewer. */
Rounds store_find_latest_rounds(Store *store, int64_t tournament, Rounds among, int pairings);

#endif
