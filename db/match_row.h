/* A match's row, for the queries that load whole records. */
#ifndef MORPION_DB_MATCH_ROW_H
#define MORPION_DB_MATCH_ROW_H

#include "db/columns.h"

#define MATCH_COLUMNS                                                                              \
    "m.pk, m.id, seq, " PERSON_COLUMNS ", m.game, options, asked_options, " CLOCK_COLUMNS ","      \
    " first_move_ms, opening_plies, x_places, o_places, rotate, rated, pool, tournament,"          \
    " (SELECT id FROM tournaments WHERE pk = m.tournament), round, board, m.created_at, version,"  \
    " status, x_left_ms, o_left_ms, turn_started_ms, draw_offer, winner, reason, ended_by,"        \
    " rematch, o_showed_up, finished_at, expires_at, timer, timer_due, abort_reason,"              \
    " resign_cause, note, corrected_at, corrected_by, corrected_winner, correction_note,"          \
    " rating_rule, x_rating_change, o_rating_change, moves"

/* Further conditions follow with AND. */
#define FROM_MATCHES " FROM matches m CROSS JOIN players p WHERE p.pk = m.creator"

/* False if it is damaged, or the store failed. The record needs match_record_free either way.
 * Its moves are read, but not played. */
bool match_row_read(SqlRows *rows, MatchRecord *record);

/* From the column `timings`, for a record that has its `ply`. As store_load_timings. */
MoveTiming *match_row_timings(const char *text, const MatchRecord *record);

#endif
