/* The earlier tournaments that one takes its entrants from, and those who came from them. The
 * reasons for these rules are in qualifying.c. */
#ifndef MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_QUALIFIERS_H
#define MORPION_SERVER_FEATURES_TOURNAMENTS_STORE_QUALIFIERS_H

#include "db/schema.h"
#include "server/features/tournaments/store/player_keys.h"
#include "server/features/tournaments/store/records.h"

typedef struct {
    int place; /* among the tournament's sources, from 0 */
    int64_t key;
    char id[RECORD_ID_SIZE];
    int top;
    int tied_rank; /* the shared rank within which the cut fell, or 0 */
} Source;

typedef struct {
    Source *items; /* by place; the caller frees it */
    int count;
} Sources;

extern const Table SOURCES, QUALIFIERS;

Sources store_load_sources(Store *store, int64_t tournament);
/* The key of that source, or 0. */
int64_t store_find_source(Store *store, int64_t tournament, int place);
void store_add_source(Store *store, int64_t tournament, const Source *source);

/* Those of these entrants of `source` whom the organiser may not enter in a new tournament: who are
 * suspended or removed, or kept apart from the organiser by a block. Also the strangers who have
 * withdrawn from a tournament of the same origin, or are in `most_unasked` of those already. */
PlayerKeys store_find_unwilling(Store *store, const TournamentRecord *source, PlayerKey organiser,
                                const PlayerKeys *players, int most_unasked);
/* Notes that these entrants of a new tournament have come from `source`. */
void store_add_qualifiers(Store *store, const TournamentRecord *tournament,
                          const TournamentRecord *source, const PlayerKeys *players);
bool store_is_qualifier(Store *store, int64_t tournament, PlayerKey player);
/* These two have played there, so it becomes their origin. */
void store_note_qualifiers_willing(Store *store, int64_t tournament, PlayerKey one,
                                   PlayerKey other);

#endif
