/* Half-point byes that were asked for. A round that is paired keeps only those that were given. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_BYES_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_BYES_H

#include "db/schema.h"
#include "server/features/tournaments/store/player_keys.h"
#include "server/features/tournaments/store/records.h"

typedef struct {
    int round;
    Person person;
    bool is_own;       /* the entrant asked, and no organiser */
    int seed;          /* NO_ENTRANT for one who withdrew before the start, and is not back */
    bool is_withdrawn; /* those too */
} Bye;

typedef struct {
    Bye *items; /* by round; the caller frees it */
    int count;
} Byes;

extern const Table BYES;

Byes store_load_byes(Store *store, int64_t tournament, Rounds rounds);
bool store_has_bye(Store *store, int64_t tournament, int round, PlayerKey player);
int store_count_byes(Store *store, int64_t tournament);
int store_count_own_byes(Store *store, int64_t tournament, PlayerKey player);

/* After each of these, the caller must touch the tournament. */
void store_add_bye(Store *store, int64_t tournament, const Bye *bye);
void store_remove_byes(Store *store, int64_t tournament, int round, const PlayerKeys *players);
/* Removes those after `last_round`, and all but each entrant's first `most_own` of their own. */
void store_trim_byes(Store *store, int64_t tournament, int last_round, int most_own);

#endif
