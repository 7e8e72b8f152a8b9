/* A tournament's lists of names. They hold players, so a rename changes only how they read. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_NAMED_PLAYERS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_NAMED_PLAYERS_H

#include "db/schema.h"
#include "server/features/tournaments/store/player_keys.h"

/* The numbers are stored. */
typedef enum {
    NAMES_SEEDS,
    NAMES_TIE_ORDER,
    /* Each source whose cut fell within a shared rank has one of each of these. */
    NAMES_TIED_AND_ENTERED,
    NAMES_TIED_AND_LEFT_OUT,
    NAMES_AWAITED, /* those of each source who are chosen, and have yet to be entered */
    NAME_LIST_COUNT,
} NameList;

typedef struct {
    NameList list;
    int source_place; /* for the lists that each source has; else 0 */
    Person person;
    bool is_removed;
} NamedPlayer;

typedef struct {
    NamedPlayer *items; /* each list in its order; the caller frees it */
    int count;
} NamedPlayers;

extern const Table NAMED_PLAYERS;

/* Those of all its lists. */
NamedPlayers store_load_named_players(Store *store, int64_t tournament);
/* The caller must touch the tournament after these two. A list is added whole, and has nobody
 * twice. */
void store_add_named_players(Store *store, int64_t tournament, NameList list, int source_place,
                             const PlayerKeys *players);
void store_clear_seeds(Store *store, int64_t tournament);

/* Removes some of NAMES_AWAITED, all of one source, and gives them. */
PlayerKeys store_take_awaited(Store *store, int64_t tournament, int most, int *source_place);
bool store_has_awaited(Store *store, int64_t tournament);

#endif
