/* What earlier searches found. An entry holds its whole position, so that no collision of hashes
 * can forge a proof. */
#ifndef MORPION_RULES_ENGINE_TEMPEST_TABLE_H
#define MORPION_RULES_ENGINE_TEMPEST_TABLE_H

#include "rules/games/tempest.h"

enum { TEMPEST_TABLE_BITS = 18, TEMPEST_TABLE_TRAIL = 8192 };

typedef enum { BOUND_LOWER = 1, BOUND_UPPER = 2, BOUND_EXACT = 3 } TempestBound;

/* It knows tiles by their effects and scores by what they lack, so it serves every variant. */
typedef struct {
    uint64_t board;      /* effects, pawns, faces and the turn; never 0 for a position */
    uint64_t state : 15; /* which estimate it rests on, the points that each side needs, and fate */
    uint64_t plies_left : 10;
    uint64_t quiet_plies_left : 10; /* no more than `plies_left` */
    uint64_t depth : 6;
    uint64_t bound : 2;
    uint64_t best : 5; /* a place in the list of legal moves */
    int16_t score;     /* a proof counts its plies from this position */
} TempestEntry;

_Static_assert(sizeof(TempestEntry) == 16, "four entries fill a cache line");
_Static_assert(GAME_MAX_PLIES < 1 << 10, "plies_left holds any game's length");
_Static_assert(TEMPEST_MAX_POINTS < 1 << 5 && TEMPEST_MAX_MOVES < 1 << 5, "five bits hold either");

typedef struct {
    TempestEntry entries[1 << TEMPEST_TABLE_BITS];
    int max_quiet_plies; /* for the entries that are under such a limit; it does not fit in them */
    /* Where the first entries went. A shallow game stores so few that clearing the whole table
     * would be a fifth of its cost. */
    uint32_t trail[TEMPEST_TABLE_TRAIL];
    int trail_length;
} TempestTable;

static inline void tempest_table_store(TempestTable *table, TempestEntry *slot,
                                       TempestEntry entry) {
    *slot = entry;
    if (table->trail_length < TEMPEST_TABLE_TRAIL)
        table->trail[table->trail_length++] = (uint32_t)(slot - table->entries);
}

static inline void tempest_table_clear(TempestTable *table) {
    if (table->trail_length == TEMPEST_TABLE_TRAIL)
        memset(table->entries, 0, sizeof table->entries);
    for (int i = 0; i < table->trail_length; i++)
        table->entries[table->trail[i]] = (TempestEntry){0};
    table->trail_length = 0;
    table->max_quiet_plies = 0;
}

static inline void tempest_table_prepare(TempestTable *table, const TempestPosition *root) {
    if (root->last_ply == root->max_plies || root->max_quiet_plies == table->max_quiet_plies)
        return;
    if (table->max_quiet_plies)
        tempest_table_clear(table);
    table->max_quiet_plies = root->max_quiet_plies;
}

/* An entry with only the position filled in. */
static inline TempestEntry tempest_entry_for(const TempestPosition *position, bool is_plain) {
    const uint16_t *pawns = position->pawns;
    uint64_t effects;
    memcpy(&effects, position->tiles, sizeof effects);
    effects &= 0xf0f0f0f0f0f0f0f0U;
    uint64_t board = (uint32_t)(effects >> 4 | effects >> 32);
    board = board << 4 | tempest_tile_effect(position, TEMPEST_C3);
    for (int side = SIDE_X; side <= SIDE_O; side++)
        board = board << GRID_SQUARES | pawns[side] | pawns[TEMPEST_NEUTRAL];
    board = (board << GRID_SQUARES | position->face_down) << 1 | position->ply % 2;
    unsigned state = (unsigned)is_plain << 14 | tempest_points_needed(position, SIDE_X) << 9 |
                     tempest_points_needed(position, SIDE_O) << 4 | position->must_move;
    return (TempestEntry){board, state, position->max_plies - position->ply,
                          position->last_ply - position->ply};
}

/* The ply is left out of this and the next, because play often comes back to a position. */
static inline bool tempest_entries_match(const TempestEntry *first, const TempestEntry *second) {
    return first->board == second->board && first->state == second->state;
}

static inline TempestEntry *tempest_table_slot(TempestTable *table, const TempestEntry *entry) {
    uint64_t hash =
        entry->board * 0x9e3779b97f4a7c15U + (uint64_t)entry->state * 0xbf58476d1ce4e5b9U;
    return &table->entries[hash >> (64 - TEMPEST_TABLE_BITS)];
}

#endif
