#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "db/gate.h"
#include "db/match_row.h"
#include "db/matches.h"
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

#define IN_THE_POOL                                                                                \
    "SELECT id FROM matches WHERE status = {MATCH_WAITING} AND pool <> '' AND pool = $1"
#define IS_NO_BOT(player) "(SELECT bot FROM players WHERE pk = " player ") = 0"

/* clang-format off */
static const char OWN_SEEK[] = IN_THE_POOL " AND creator = $2 ORDER BY pk LIMIT 1";
static const char ANOTHERS_SEEK[] =
    IN_THE_POOL " AND creator <> $2"
    " AND (refuses_bots = 0 OR " IS_NO_BOT("$2") ") AND ($3 = 0 OR " IS_NO_BOT("creator") ")"
    " AND " SQL_IS_PRESENT("creator") " AND " SQL_NO_BLOCK_BETWEEN("$2", "creator")
    " ORDER BY pk LIMIT 1";
/* clang-format on */

bool store_find_pooled_match(Store *store, const MatchRecord *like, bool own,
                             char id[RECORD_ID_SIZE]) {
    char pool[POOL_SIZE];
    format_pool(like, pool);
    PlayerKey seeker = like->people[0].key;
    if (own)
        return sql_scalar_text(store, OWN_SEEK, ARGS(TEXT(pool), INT(seeker)), id, RECORD_ID_SIZE);
    return sql_scalar_text(store, ANOTHERS_SEEK,
                           ARGS(TEXT(pool), INT(seeker), INT(like->refuses_bots)), id,
                           RECORD_ID_SIZE);
}

static int open_places(const Match *match) {
    return match->places[SIDE_X] + match->places[SIDE_O] - match->seat_count;
}

static bool is_live(const MatchRecord *record) {
    return record->match.status == MATCH_ACTIVE && !match_record_has_computer(record);
}

static void save_seats(Store *store, const MatchRecord *record) {
    const Match *match = &record->match;
    for (int place = 0; place < match->seat_count; place++)
        rows_write(store, &SEATS, "{upsert}", &match->seats[place],
                   ARGS(INT(record->key), INT(place), INT(match->status),
                        TEXT(match->game->word.id), INT(record->rated), INT(record->created_at),
                        INT(record->tournament)));
}

void store_add_match(Store *store, MatchRecord *record) {
    char pool[POOL_SIZE] = "";
    if (record->from_matchmaking)
        format_pool(record, pool);
    record->key = sql_scalar(store, "SELECT max(pk) FROM matches", NO_ARGS, 0) + 1;
    rows_write(store, &MATCHES, "{insert}", record,
               ARGS(INT(open_places(&record->match)), INT(is_live(record)),
                    INT(record->people[0].key), TEXT(pool)));
    save_seats(store, record);
}

/* "player,ms after created_at,ms left " for each move. Each side's first has a fourth number: the
 * time that it took, which its clock may not show. */
static Buffer format_timings(const MatchRecord *record, const MoveTiming *timings, int count) {
    Buffer text = {0};
    for (int i = 0; i < count; i++) {
        buffer_integer(&text, timings[i].player);
        buffer_text(&text, ",");
        buffer_integer(&text, timings[i].played_at - record->created_at);
        buffer_text(&text, ",");
        buffer_integer(&text, timings[i].clock_ms);
        if (match_own_plies(&record->match) - count + i < 2) {
            buffer_text(&text, ",");
            buffer_integer(&text, timings[i].think_ms);
        }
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
             TEXT(after->moves), TEXT(timing_text.data ? timing_text.data : ""),
             INT(after->second_showed_up)));
    buffer_free(&timing_text);
}

static void save_standing(Store *store, const MatchRecord *record) {
    rows_write(store, &MATCH_STANDING, "UPDATE matches SET {changes} WHERE pk = $3", record,
               ARGS(INT(open_places(&record->match)), INT(is_live(record)), INT(record->key)));
    save_seats(store, record);
}

void store_save_match(Store *store, const MatchRecord *before, const MatchRecord *after,
                      const MoveTiming *timings) {
    save_play(store, before, after, timings);
    if (before->match.status != after->match.status || before->match.status == MATCH_WAITING)
        save_standing(store, after);
    if (before->draw_offered_by != after->draw_offered_by)
        sql_write_one(store, "UPDATE matches SET draw_offered_by = $2 WHERE pk = $1",
                      ARGS(INT(after->key), INT(after->draw_offered_by)));
    if (before->timer != after->timer || before->timer_due != after->timer_due)
        rows_write(store, &MATCH_TIMER, "UPDATE matches SET {changes} WHERE pk = $1", after,
                   ARGS(INT(after->key)));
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
    rows_write(store, &MATCH_CORRECTION, "UPDATE matches SET {changes} WHERE pk = $1", record,
               ARGS(INT(record->key)));
}

void store_save_annulment(Store *store, const MatchRecord *record) {
    rows_write(store, &MATCH_ANNULMENT, "UPDATE matches SET {changes} WHERE pk = $1", record,
               ARGS(INT(record->key)));
}
