/* What earlier searches found. An entry holds its whole position, so that no collision of hashes
 * can forge a proof. */
#ifndef MORPION_RULES_ENGINE_TEMPEST_TABLE_H
#define MORPION_RULES_ENGINE_TEMPEST_TABLE_H

#include "rules/games/tempest.h"

enum { TEMPEST_TABLE_BITS = 18 };

typedef enum { BOUND_LOWER = 1, BOUND_UPPER = 2, BOUND_EXACT = 3 } TempestBound;

typedef struct {
    uint64_t board;      /* tiles and pawns; never 0 for a position */
    unsigned state : 22; /* faces, scores, fate and the turn */
    unsigned plies_left : 10;
    int16_t score; /* a proof counts its plies from this position */
    uint8_t depth;
    unsigned bound : 2;
    unsigned best : 4; /* a place in the list of legal moves */
} TempestEntry;

_Static_assert(GAME_MAX_PLIES < 1 << 10, "plies_left holds any game's length");

typedef struct {
    TempestEntry entries[1 << TEMPEST_TABLE_BITS];
} TempestTable;

/* An entry with only the position filled in. */
static inline TempestEntry tempest_entry_for(const TempestPosition *position) {
    uint64_t tiles;
    memcpy(&tiles, position->tiles, sizeof tiles);
    uint64_t board = (uint32_t)(tiles | tiles >> 28);
    board = board << 4 | position->tiles[TEMPEST_C3];
    for (int owner = 0; owner <= TEMPEST_NEUTRAL; owner++)
        board = board << GRID_SQUARES | position->pawns[owner];
    unsigned state = position->face_down << 13 | position->score[SIDE_X] << 9 |
                     position->score[SIDE_O] << 5 | position->must_move << 1 | position->ply % 2;
    return (TempestEntry){board, state, position->max_plies - position->ply};
}

/* The ply is left out of this and the next, because play often comes back to a position. */
static inline bool tempest_entries_match(const TempestEntry *first, const TempestEntry *second) {
    return first->board == second->board && first->state == second->state;
}

static inline TempestEntry *tempest_table_slot(TempestTable *table, const TempestEntry *entry) {
    uint64_t hash = entry->board * 0x9e3779b97f4a7c15U + entry->state * 0xbf58476d1ce4e5b9U;
    return &table->entries[hash >> (64 - TEMPEST_TABLE_BITS)];
}

#endif
