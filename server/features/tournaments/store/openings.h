/* A tournament's openings. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_OPENINGS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_OPENINGS_H

#include "db/store.h"
#include "server/features/tournaments/store/records.h"

void store_replace_openings(Store *store, int64_t tournament, const Openings *openings);
/* Those that its organiser has chosen. */
Openings store_load_openings(Store *store, int64_t tournament);
/* The one of them whose turn it is, if there are any: after the last comes the first again. */
Openings store_load_opening_in_turn(Store *store, int64_t tournament, int64_t turn);
/* The whole move lists of a pairing's games, which begin with the openings that it has had. */
Openings store_load_pairing_moves(Store *store, int64_t tournament, int round, int board);

#endif
