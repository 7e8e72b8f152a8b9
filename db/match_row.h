/* A match's row, for the queries that load whole records. */
#ifndef MORPION_DB_MATCH_ROW_H
#define MORPION_DB_MATCH_ROW_H

#include "db/columns.h"

/* Further conditions follow with AND. */
#define SELECT_MATCH                                                                               \
    "SELECT m.pk, m.id, seq, " PERSON_COLUMNS ", m.game, options, asked_options,"                  \
    " " CLOCK_COLUMNS ","                                                                          \
    " first_move_ms, x_places, o_places, rotate, rated, pool, tournament,"                         \
    " (SELECT id FROM tournaments WHERE pk = m.tournament), round, board, m.created_at, version,"  \
    " status, x_left_ms, o_left_ms, turn_started_ms, draw_offer, winner, reason, ended_by,"        \
    " rematch, o_showed_up, finished_at, expires_at, timer, timer_due, abort_reason, abort_note, " \
    "moves"                                                                                        \
    " FROM matches m CROSS JOIN players p WHERE p.pk = m.creator"

/* False if it is damaged, or the store failed. The record needs match_record_free either way.
 * Its moves are read, but not played. */
bool match_row_read(SqlRows *rows, MatchRecord *record);

#endif
