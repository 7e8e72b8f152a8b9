/* Where a ladder's entrants stand. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_CLIMBERS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_CLIMBERS_H

#include "db/store.h"
#include "rules/engine/engine.h"
#include "rules/ladder.h"
#include "server/features/tournaments/store/records.h"

enum { RUNG_BUSY = -1 };

typedef struct {
    int seed;
    PlayerKey player;
    int computer_level;
    bool withdrawn;
    Climber climber;
    int64_t ready_ms; /* on the play clock, or RUNG_BUSY while in a pairing */
} Rung;

typedef struct {
    Rung *items; /* by seed; the caller frees it */
    int count;
} Rungs;

/* One for each entrant, whether or not they have played. */
Rungs store_load_rungs(Store *store, int64_t tournament);
bool store_load_rung(Store *store, int64_t tournament, int seed, Rung *rung);
void store_save_rung(Store *store, int64_t tournament, const Rung *rung);

/* By level, a bit for each level that it has been given over `most` games with. */
void store_load_spent_meetings(Store *store, int64_t tournament, int most,
                               unsigned spent[ENGINE_LEVELS + 1]);
void store_add_meeting(Store *store, int64_t tournament, int level, int other_level, int games);

#endif
