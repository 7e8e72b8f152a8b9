/* Loading and saving single matches. */
#ifndef MORPION_DB_MATCHES_H
#define MORPION_DB_MATCHES_H

#include "db/records.h"
#include "db/store.h"

typedef enum {
    LOAD_FOUND, /* only then does the record need match_record_free */
    LOAD_MISSING,
    LOAD_DAMAGED, /* the row cannot be a match: its moves break the rules, for instance */
} LoadResult;

/* The position is a replay of the stored moves. */
LoadResult store_load_match(Store *store, const char *id, MatchRecord *record);
bool store_find_match_id(Store *store, int64_t key, char id[RECORD_ID_SIZE]);
/* One for each ply, or NULL if the row has too few. The caller frees it. */
MoveTiming *store_load_timings(Store *store, const MatchRecord *record);

/* Gives the record its key. */
void store_add_match(Store *store, MatchRecord *record);
/* Fails unless the store still holds the version of `before`. `timings` has one for each move
 * that `after` adds, and is NULL if it adds none. */
void store_save_match(Store *store, const MatchRecord *before, const MatchRecord *after,
                      const MoveTiming *timings);
/* Before the version without that seat is saved. */
void store_remove_seat(Store *store, int64_t match, PlayerKey player);
/* Whether the player is among the last dozen or so who did so. */
bool store_has_left(Store *store, int64_t match, PlayerKey player);
/* Each goes beside the version that brings it. */
void store_save_correction(Store *store, const MatchRecord *record);
void store_save_annulment(Store *store, const MatchRecord *record);
void store_save_turn_start(Store *store, const MatchRecord *record);

/* The oldest waiting match that matchmaking made with the settings of `like`: for its creator if
 * `own`, else for anybody else. */
bool store_find_pooled_match(Store *store, const MatchRecord *like, bool own,
                             char id[RECORD_ID_SIZE]);

MatchRecord match_record_copy(const MatchRecord *record);
void match_record_free(MatchRecord *record);
/* Does nothing if the person is there already. */
void match_record_add_person(MatchRecord *record, const Person *person);
/* For one who rules on a tournament's game, and may be neither its creator nor seated. 0 is nobody.
 */
void store_add_match_person(Store *store, MatchRecord *record, PlayerKey key);
/* The creator stays among its people. */
void match_record_remove_seat(MatchRecord *record, PlayerKey player);
void match_record_add_move(MatchRecord *record, const char *move);

/* Plays these moves, separated by spaces, as the opening of a match that has none yet. False if
 * one is not legal. */
bool match_record_set_opening(MatchRecord *record, const char *moves);
/* The caller frees it. */
char *match_record_opening(const MatchRecord *record);

#endif
