/* What is stored of the tournament games that end unplayed. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_UNPLAYED_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_UNPLAYED_H

#include "db/store.h"
#include "server/features/tournaments/store/records.h"

/* Of one tournament, and its organiser. */
typedef struct {
    int64_t lead;    /* its unplayed games less its played ones */
    int64_t paid_ms; /* on the play clock: when time will have paid for all the organiser's */
    bool organiser_is_removed, organiser_is_suspended;
} Unplayed;

Unplayed store_load_unplayed(Store *store, int64_t tournament);
void store_add_to_unplayed_lead(Store *store, int64_t tournament, int change);
/* Puts `paid_ms` off by the cost, counting from now if it is past. A refund is a negative cost. */
void store_charge_organiser(Store *store, PlayerKey organiser, int64_t cost_ms, int64_t now_ms);

void store_set_games_wait(Store *store, int64_t tournament, GamesWait wait);
/* Makes the work on all of an organiser's waiting games due at once. */
void store_wake_waiting_games(Store *store, PlayerKey organiser);

#endif
