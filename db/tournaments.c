#include "db/tournaments.h"

#include "db/columns.h"
#include "rules/options.h"

#define SELECT_TOURNAMENT                                                                          \
    "SELECT t.pk, t.id, t.name, " PERSON_COLUMNS ", game, options, " CLOCK_COLUMNS ", rated,"      \
    " format, games_per_pairing, first_move_ms, round_delay_ms, status, rounds, round,"            \
    " next_round_at, t.created_at, started_at, finished_at, version"                               \
    " FROM tournaments t JOIN players p ON p.pk = t.organiser "

static bool read_settings(SqlRows *rows, MatchSettings *settings) {
    settings->game = game_find(sql_text(rows));
    bool sound =
        settings->game && options_parse(settings->game, sql_text(rows), &settings->options);
    settings->clock = columns_clock(rows);
    settings->rated = sql_integer(rows);
    return sound;
}

static bool read_tournament(SqlRows rows, TournamentRecord *tournament) {
    if (!sql_next(&rows))
        return false;
    *tournament = (TournamentRecord){.key = sql_integer(&rows)};
    sql_copy_text(&rows, tournament->id, sizeof tournament->id);
    sql_copy_text(&rows, tournament->name, sizeof tournament->name);
    tournament->organiser = columns_person(&rows);
    bool sound = read_settings(&rows, &tournament->settings);
    tournament->format =
        (TournamentFormat)columns_within(&rows, 0, TOURNAMENT_FORMAT_COUNT - 1, &sound);
    tournament->games_per_pairing = columns_within(&rows, 1, INT16_MAX, &sound);
    tournament->first_move_ms = sql_integer(&rows);
    tournament->round_delay_ms = sql_integer(&rows);
    tournament->status =
        (TournamentStatus)columns_within(&rows, 0, TOURNAMENT_STATUS_COUNT - 1, &sound);
    tournament->rounds = columns_within(&rows, 0, INT16_MAX, &sound);
    tournament->round = columns_within(&rows, 0, tournament->rounds, &sound);
    tournament->next_round_at = sql_integer(&rows);
    tournament->created_at = sql_integer(&rows);
    tournament->started_at = sql_integer(&rows);
    tournament->finished_at = sql_integer(&rows);
    tournament->version = sql_integer(&rows);
    sql_finish(&rows);
    if (!sound)
        store_fail_damaged(rows.store, "a tournament's settings are damaged");
    return sound;
}

bool store_load_tournament(Store *store, int64_t key, TournamentRecord *tournament) {
    return read_tournament(sql_query(store, SELECT_TOURNAMENT "WHERE t.pk = $1", ARGS(INT(key))),
                           tournament);
}

bool store_find_tournament(Store *store, const char *id, TournamentRecord *tournament) {
    return read_tournament(sql_query(store, SELECT_TOURNAMENT "WHERE t.id = $1", ARGS(TEXT(id))),
                           tournament);
}

#define PREVIOUS_TOURNAMENT " AND t.pk < $2 AND $3 IN (game, '') ORDER BY t.pk DESC LIMIT 1"

bool store_load_previous_tournament(Store *store, const TournamentFilter *filter,
                                    int64_t before_key, TournamentRecord *tournament) {
    return read_tournament(
        sql_query(store,
                  filter->status < 0 ? SELECT_TOURNAMENT "WHERE status <> $1" PREVIOUS_TOURNAMENT
                                     : SELECT_TOURNAMENT "WHERE status = $1" PREVIOUS_TOURNAMENT,
                  ARGS(INT(filter->status), INT(before_key),
                       TEXT(filter->game ? filter->game->word.id : ""))),
        tournament);
}

DueList store_list_round_timers(Store *store, size_t limit) {
    return columns_due_list(sql_query(store,
                                      "SELECT 0, pk, next_round_at FROM tournaments"
                                      " WHERE next_round_at > 0 ORDER BY next_round_at LIMIT $1",
                                      ARGS(INT((int64_t)limit))));
}

int64_t store_next_tournament_of(Store *store, PlayerKey player, int64_t after_key) {
    return sql_scalar(
        store,
        "SELECT min(pk) FROM (SELECT (SELECT pk FROM tournaments WHERE organiser = $1 AND pk > $2"
        " ORDER BY organiser, pk LIMIT 1) AS pk UNION ALL SELECT (SELECT tournament FROM entrants"
        " WHERE player = $1 AND tournament > $2 ORDER BY player, tournament LIMIT 1)) AS "
        "both_kinds",
        ARGS(INT(player), INT(after_key)), 0);
}

void store_touch_tournament(Store *store, int64_t key) {
    sql_write(store, "UPDATE tournaments SET version = version + 1 WHERE pk = $1", ARGS(INT(key)));
}

void store_save_tournament(Store *store, TournamentRecord *tournament) {
    const MatchSettings *settings = &tournament->settings;
    char options[OPTIONS_TEXT_SIZE];
    options_format(settings->game, &settings->options, options);
    if (!tournament->key)
        tournament->key = sql_scalar(store, "SELECT max(pk) FROM tournaments", NO_ARGS, 0) + 1;
    sql_write_one(
        store,
        "INSERT INTO tournaments (pk, name, status, rounds, round, next_round_at, started_at,"
        " finished_at, id, organiser, game, options, " CLOCK_COLUMNS ", rated, format,"
        " games_per_pairing, first_move_ms, round_delay_ms, created_at)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18,"
        " $19, $20, $21) ON CONFLICT (pk) DO UPDATE SET name = $2, status = $3, rounds = $4,"
        " round = $5, next_round_at = $6, started_at = $7, finished_at = $8,"
        " version = tournaments.version + 1",
        ARGS(INT(tournament->key), TEXT(tournament->name), INT(tournament->status),
             INT(tournament->rounds), INT(tournament->round), INT(tournament->next_round_at),
             INT(tournament->started_at), INT(tournament->finished_at), TEXT(tournament->id),
             INT(tournament->organiser.key), TEXT(settings->game->word.id), TEXT(options),
             INT(settings->clock.initial_ms), INT(settings->clock.increment_ms),
             INT(settings->clock.per_move_ms), INT(settings->rated), INT(tournament->format),
             INT(tournament->games_per_pairing), INT(tournament->first_move_ms),
             INT(tournament->round_delay_ms), INT(tournament->created_at)));
}
