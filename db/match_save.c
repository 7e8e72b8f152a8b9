#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "db/matches.h"
#include "db/query.h"
#include "db/schema.h"
#include "db/sql.h"
#include "rules/options.h"

enum { POOL_SIZE = OPTIONS_TEXT_SIZE + 128 };

/* Matches that matchmaking may pair have equal text. */
static void format_pool(const MatchRecord *record, char pool[POOL_SIZE]) {
    const Match *match = &record->match;
    const ClockControl *control = &match->clock.control;
    char options[OPTIONS_TEXT_SIZE];
    options_format(match->game, &record->asked_options, options);
    snprintf(pool, POOL_SIZE, "%s %" PRId64 "+%" PRId64 "/%" PRId64 " %s %s", match->game->word.id,
             control->initial_ms, control->increment_ms, control->per_move_ms,
             record->rated ? "rated" : "casual", options);
    if (control->first_move_extra_ms)
        snprintf(pool + strlen(pool), POOL_SIZE - strlen(pool), " +%" PRId64,
                 control->first_move_extra_ms);
}

bool store_find_pooled_match(Store *store, const MatchRecord *like, bool own,
                             char id[RECORD_ID_SIZE]) {
    char pool[POOL_SIZE];
    format_pool(like, pool);
    return sql_scalar_text(
        store,
        "SELECT id FROM matches WHERE status = {MATCH_WAITING} AND pool <> '' AND pool = $1"
        " AND CASE WHEN creator = $2 THEN 1 ELSE 0 END = $3"
        " AND " SQL_ADMITS("$2", "creator") " AND " SQL_ADMITS("creator",
                                                               "$2") " ORDER BY pk LIMIT 1",
        ARGS(TEXT(pool), INT(like->people[0].key), INT(own)), id, RECORD_ID_SIZE);
}

static int open_places(const Match *match) {
    return match->places[SIDE_X] + match->places[SIDE_O] - match->seat_count;
}

static void save_seats(Store *store, const MatchRecord *record) {
    const Match *match = &record->match;
    for (int place = 0; place < match->seat_count; place++) {
        const Seat *seat = &match->seats[place];
        sql_write_one(store,
                      "INSERT INTO seats (match_pk, player, place, side, taken, status, game,"
                      " rated, created_at, tournament)"
                      " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)"
                      " ON CONFLICT (match_pk, player) DO UPDATE"
                      " SET place = $3, taken = $5, status = $6",
                      ARGS(INT(record->key), INT(seat->player), INT(place), INT(seat->side),
                           INT(seat->taken), INT(match->status), TEXT(match->game->word.id),
                           INT(record->rated), INT(record->created_at), INT(record->tournament)));
    }
}

void store_add_match(Store *store, MatchRecord *record) {
    const Match *match = &record->match;
    const Clock *clock = &match->clock;
    char options[OPTIONS_TEXT_SIZE], asked[OPTIONS_TEXT_SIZE], pool[POOL_SIZE] = "";
    options_format(match->game, &match->options, options);
    options_format(match->game, &record->asked_options, asked);
    if (record->from_matchmaking)
        format_pool(record, pool);
    record->key = sql_scalar(store, "SELECT max(pk) FROM matches", NO_ARGS, 0) + 1;
    sql_write_one(
        store,
        "INSERT INTO matches (pk, id, game, options, asked_options, creator, x_places, o_places,"
        " rotate, initial_ms, increment_ms, per_move_ms, first_move_ms, rated, pool, tournament,"
        " round, created_at, version, status, open_places, x_left_ms, o_left_ms, turn_started_ms,"
        " expires_at, timer, timer_due, board, o_showed_up, first_move_extra_ms, opening_plies,"
        " moves, draw_offer, winner, reason, ended_by, rematch, seq, finished_at, timings)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18,"
        " $19, $20, $21, $22, $23, $24, $25, $26, $27, $28, $29, $30, $31, $32,"
        " -1, -1, '', 0, '', 0, 0, '')",
        ARGS(INT(record->key), TEXT(record->id), TEXT(match->game->word.id), TEXT(options),
             TEXT(asked), INT(record->people[0].key), INT(match->places[SIDE_X]),
             INT(match->places[SIDE_O]), INT(match->rotate), INT(clock->control.initial_ms),
             INT(clock->control.increment_ms), INT(clock->control.per_move_ms),
             INT(match->first_move_ms), INT(record->rated), TEXT(pool), INT(record->tournament),
             INT(record->round), INT(record->created_at), INT(record->version), INT(match->status),
             INT(open_places(match)), INT(clock->left_ms[SIDE_X]), INT(clock->left_ms[SIDE_O]),
             INT(clock->started_ms), INT(record->expires_at), INT(record->timer),
             INT(record->timer_due), INT(record->board), INT(record->second_showed_up),
             INT(clock->control.first_move_extra_ms), INT(match->opening_plies),
             TEXT(record->moves)));
    save_seats(store, record);
}

static Buffer format_timings(const MatchRecord *record, const MoveTiming *timings, int count) {
    Buffer text = {0};
    buffer_text(&text, "");
    for (int i = 0; i < count; i++) {
        buffer_integer(&text, timings[i].player);
        buffer_text(&text, ",");
        buffer_integer(&text, timings[i].played_at - record->created_at);
        buffer_text(&text, ",");
        buffer_integer(&text, timings[i].clock_ms);
        if (match_own_plies(&record->match) - count + i < 2)
            buffer_format(&text, ",%" PRId64, timings[i].think_ms);
        buffer_text(&text, " ");
    }
    return text;
}

/* Only columns without an index, so that an ordinary move writes one page. */
static void save_play(Store *store, const MatchRecord *before, const MatchRecord *after,
                      const MoveTiming *timings) {
    Buffer timing_text =
        format_timings(after, timings, timings ? after->match.ply - before->match.ply : 0);
    const Clock *clock = &after->match.clock;
    sql_write_one(
        store,
        "UPDATE matches SET version = $3, x_left_ms = $4, o_left_ms = $5,"
        " turn_started_ms = $6, draw_offer = $7, expires_at = $8, rematch = $9,"
        " o_showed_up = $12, moves = $10, timings = timings || $11 WHERE pk = $1 AND version = $2",
        ARGS(INT(after->key), INT(before->version), INT(after->version),
             INT(clock->left_ms[SIDE_X]), INT(clock->left_ms[SIDE_O]), INT(clock->started_ms),
             INT(after->match.draw_offer), INT(after->expires_at), TEXT(after->rematch),
             TEXT(after->moves), TEXT(timing_text.data), INT(after->second_showed_up)));
    buffer_free(&timing_text);
}

static void save_standing(Store *store, const MatchRecord *record) {
    const Match *match = &record->match;
    sql_write_one(store,
                  "UPDATE matches SET status = $2, open_places = $3, winner = $4, reason = $5,"
                  " ended_by = $6, seq = $7, finished_at = $8, abort_reason = $9, note = $10,"
                  " resign_cause = $11 WHERE pk = $1",
                  ARGS(INT(record->key), INT(match->status), INT(open_places(match)),
                       INT(match->winner), TEXT(match->reason), INT(record->ended_by),
                       INT(record->seq), INT(record->finished_at), INT(record->abort_reason),
                       TEXT(record->note ? record->note : ""), INT(record->resign_cause)));
    save_seats(store, record);
}

void store_save_match(Store *store, const MatchRecord *before, const MatchRecord *after,
                      const MoveTiming *timings) {
    save_play(store, before, after, timings);
    if (before->match.status != after->match.status || before->match.status == MATCH_WAITING)
        save_standing(store, after);
    if (before->timer != after->timer || before->timer_due != after->timer_due)
        sql_write_one(store, "UPDATE matches SET timer = $2, timer_due = $3 WHERE pk = $1",
                      ARGS(INT(after->key), INT(after->timer), INT(after->timer_due)));
}

void store_save_turn_start(Store *store, const MatchRecord *record) {
    sql_write(store, "UPDATE matches SET turn_started_ms = $2 WHERE pk = $1",
              ARGS(INT(record->key), INT(record->match.clock.started_ms)));
}

void store_remove_seat(Store *store, int64_t match, PlayerKey player) {
    sql_write_one(store, "DELETE FROM seats WHERE match_pk = $1 AND player = $2",
                  ARGS(INT(match), INT(player)));
    sql_write_one(store,
                  "UPDATE matches SET leavers = substr(',' || CAST($2 AS TEXT) || ',' || "
                  "substr(leavers, 2), 1, 128) WHERE pk = $1",
                  ARGS(INT(match), INT(player)));
}

bool store_has_left(Store *store, int64_t match, PlayerKey player) {
    return sql_scalar(
        store,
        "SELECT 1 FROM matches WHERE pk = $1 AND leavers LIKE '%,' || CAST($2 AS TEXT) || ',%'",
        ARGS(INT(match), INT(player)), 0);
}

void store_save_correction(Store *store, const MatchRecord *record) {
    const Correction *correction = &record->correction;
    sql_write_one(store,
                  "UPDATE matches SET corrected_at = $2, corrected_by = $3, corrected_winner = $4,"
                  " correction_note = $5 WHERE pk = $1",
                  ARGS(INT(record->key), INT(correction->at), INT(correction->by),
                       INT(correction->winner), TEXT(correction->note ? correction->note : "")));
}
