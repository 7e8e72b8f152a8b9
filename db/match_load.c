#include <stdlib.h>

#include "common/memory.h"
#include "db/match_row.h"
#include "db/matches.h"
#include "rules/options.h"

static bool options_are_complete(const Game *game, const GameOptions *options) {
    for (int i = 0; i < game->option_count; i++)
        if (options_is_unshuffled(&game->options[i], options))
            return false;
    return true;
}

static bool read_settings(SqlRows *rows, MatchRecord *record) {
    const Game *game = game_find(sql_text(rows));
    GameOptions options;
    if (!game || !options_parse(game, sql_text(rows), &options) ||
        !options_are_complete(game, &options) ||
        !options_parse(game, sql_text(rows), &record->asked_options))
        return false;
    Match *match = &record->match;
    *match = match_new(game, &options, columns_clock(rows));
    match->first_move_ms = sql_integer(rows);
    bool sound = true;
    match->opening_plies = columns_within(rows, 0, GAME_MAX_PLIES, &sound);
    match->places[SIDE_X] = columns_within(rows, 1, MATCH_MAX_TEAM, &sound);
    match->places[SIDE_O] = columns_within(rows, 1, MATCH_MAX_TEAM, &sound);
    match->rotate = sql_integer(rows);
    record->rated = sql_integer(rows);
    record->from_matchmaking = *sql_text(rows);
    record->tournament = sql_integer(rows);
    sql_copy_text(rows, record->tournament_id, sizeof record->tournament_id);
    record->round = (int)sql_integer(rows);
    record->board = (int)sql_integer(rows);
    record->created_at = sql_integer(rows);
    return sound;
}

static char *read_note(SqlRows *rows) {
    const char *note = sql_text(rows);
    return *note ? memory_copy_text(note) : NULL;
}

static bool read_progress(SqlRows *rows, MatchRecord *record) {
    Match *match = &record->match;
    bool sound = true;
    record->version = sql_integer(rows);
    match->status = (MatchStatus)columns_within(rows, 0, MATCH_STATUS_COUNT - 1, &sound);
    match->clock.left_ms[SIDE_X] = sql_integer(rows);
    match->clock.left_ms[SIDE_O] = sql_integer(rows);
    match->clock.started_ms = sql_integer(rows);
    match->draw_offer = (Side)columns_within(rows, SIDE_NONE, SIDE_O, &sound);
    match->winner = (Side)columns_within(rows, SIDE_NONE, SIDE_O, &sound);
    sql_copy_text(rows, match->reason, sizeof match->reason);
    record->ended_by = sql_integer(rows);
    sql_copy_text(rows, record->rematch, sizeof record->rematch);
    record->second_showed_up = sql_integer(rows);
    record->finished_at = sql_integer(rows);
    record->expires_at = sql_integer(rows);
    record->timer = (TimerKind)columns_within(rows, 0, TIMER_KIND_COUNT - 1, &sound);
    record->timer_due = sql_integer(rows);
    record->abort_reason = (AbortReason)columns_within(rows, 0, ABORT_REASON_COUNT - 1, &sound);
    record->resign_cause = (ResignCause)columns_within(rows, 0, RESIGN_CAUSE_COUNT - 1, &sound);
    record->note = read_note(rows);
    record->correction.at = sql_integer(rows);
    record->correction.by = sql_integer(rows);
    record->correction.winner = (Side)columns_within(rows, SIDE_NONE, SIDE_O, &sound);
    record->correction.note = read_note(rows);
    record->rating_rule = (RatingRule)columns_within(rows, 0, RATING_RULE_COUNT - 1, &sound);
    record->rating_changes[SIDE_X] = sql_real(rows);
    record->rating_changes[SIDE_O] = sql_real(rows);
    match_record_add_move(record, sql_text(rows));
    return sound;
}

static bool load_seats(Store *store, MatchRecord *record) {
    SqlRows rows = sql_query(store,
                             "SELECT " PERSON_COLUMNS ", s.side, s.taken"
                             " FROM seats s JOIN players p ON p.pk = s.player"
                             " WHERE s.match_pk = $1 ORDER BY s.place",
                             ARGS(INT(record->key)));
    Match *match = &record->match;
    bool sound = true;
    while (sound && sql_next(&rows)) {
        Person person = columns_person(&rows);
        Side side = (Side)columns_within(&rows, SIDE_X, SIDE_O, &sound);
        sound &= match_open_places(match, side) > 0;
        if (sound) {
            match_record_add_person(record, &person);
            match->seats[match->seat_count++] = (Seat){person.key, side, sql_integer(&rows)};
        }
    }
    sql_finish(&rows);
    return sound;
}

bool match_row_read(SqlRows *rows, MatchRecord *record) {
    *record = (MatchRecord){.key = sql_integer(rows)};
    sql_copy_text(rows, record->id, sizeof record->id);
    record->seq = sql_integer(rows);
    Person creator = columns_person(rows);
    match_record_add_person(record, &creator);
    /* After a failure the seats may be missing, and such a record must reach no cache. */
    return read_settings(rows, record) && read_progress(rows, record) &&
           load_seats(rows->store, record) && !store_failed(rows->store);
}

LoadResult store_load_match(Store *store, const char *id, MatchRecord *record) {
    SqlRows rows =
        sql_query(store, "SELECT " MATCH_COLUMNS FROM_MATCHES " AND m.id = $1", ARGS(TEXT(id)));
    if (!sql_next(&rows))
        return LOAD_MISSING;
    bool sound = match_row_read(&rows, record) &&
                 match_replay(&record->match, record->moves, GAME_MAX_PLIES + 1) &&
                 match_own_plies(&record->match) >= 0;
    sql_finish(&rows);
    if (sound)
        return LOAD_FOUND;
    match_record_free(record);
    return store_failed(store) ? LOAD_MISSING : LOAD_DAMAGED;
}

bool store_find_match_id(Store *store, int64_t key, char id[RECORD_ID_SIZE]) {
    return sql_scalar_text(store, "SELECT id FROM matches WHERE pk = $1", ARGS(INT(key)), id,
                           RECORD_ID_SIZE);
}
