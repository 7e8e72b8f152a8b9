/* The games that wait, and those that they wait for: see ../queue.h. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_QUEUE_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_QUEUE_H

#include "db/store.h"
#include "server/features/tournaments/store/records.h"

/* The first `limit` of them. */
WaitingGames store_load_waiting_games(Store *store, int64_t tournament, int limit);
/* The pairing of the first. */
bool store_find_first_waiting(Store *store, int64_t tournament, NeedyPairing *found);
/* False unless that very game still waits. */
bool store_find_waiting(Store *store, int64_t tournament, const WaitingGame *game,
                        NeedyPairing *found);
int store_count_waiting_games(Store *store, int64_t tournament);
/* It includes any that a request has just asked to be ended, even if they had not begun. */
int store_count_games_in_play(Store *store, int64_t tournament);
/* Takes that seed's game out of the queue, to be looked at again. False if they have none there. */
bool store_recall_waiting_game(Store *store, int64_t tournament, int seed);

void store_set_has_program(Store *store, int64_t tournament, PlayerKey player, bool has_program);

#endif
