#include "server/features/tournaments/store/tournaments.h"

#include "db/columns.h"
#include "db/query.h"
#include "db/work.h"
#include "rules/engine/openings.h"
#include "rules/options.h"

#define SELECT_TOURNAMENT                                                                          \
    "SELECT t.pk, t.id, t.name, " PERSON_COLUMNS ", game, options, " CLOCK_COLUMNS ", rated,"      \
    " format, games_per_pairing, first_move_ms, round_delay_ms, opening_plies,"                    \
    " starts_at, ends_at, date_due, edition, paused, status, rounds, round,"                       \
    " next_round_at, t.created_at, started_at, finished_at, overdue, games_wait, "                 \
    "last_unbounded_seq, version"                                                                  \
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
    tournament->opening_plies = columns_within(&rows, 0, OPENING_MAX_DRAWN_PLIES, &sound);
    tournament->starts_at = sql_integer(&rows);
    tournament->ends_at = sql_integer(&rows);
    tournament->date_due = sql_integer(&rows);
    tournament->edition =
        (TournamentEdition)columns_within(&rows, 0, TOURNAMENT_EDITION_COUNT - 1, &sound);
    tournament->paused = sql_integer(&rows);
    tournament->status =
        (TournamentStatus)columns_within(&rows, 0, TOURNAMENT_STATUS_COUNT - 1, &sound);
    tournament->rounds = columns_within(&rows, 0, INT16_MAX, &sound);
    tournament->round = columns_within(
        &rows, 0, tournament->format == FORMAT_LADDER ? INT32_MAX : tournament->rounds, &sound);
    tournament->next_round_at = sql_integer(&rows);
    tournament->created_at = sql_integer(&rows);
    tournament->started_at = sql_integer(&rows);
    tournament->finished_at = sql_integer(&rows);
    tournament->overdue = sql_integer(&rows);
    tournament->games_wait = (GamesWait)columns_within(&rows, 0, GAMES_WAIT_COUNT - 1, &sound);
    tournament->last_unbounded_seq = sql_integer(&rows);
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

/* It walks the narrowest index that there is for the filter. */
static void begin_search(Query *query, const TournamentFilter *filter, int64_t before_key) {
    PlayerKey lead = filter->player ? filter->player : filter->invited;
    query_add(query, !lead            ? "SELECT t.pk FROM tournaments t WHERE t.pk < "
                     : filter->player ? "SELECT tournament FROM entrants l CROSS JOIN tournaments "
                                        "t WHERE t.pk = tournament AND tournament < "
                                      : "SELECT tournament FROM guests l CROSS JOIN tournaments t "
                                        "WHERE t.pk = tournament AND tournament < ");
    query_add_value(query, "", INT(before_key));
    if (lead)
        query_add_value(query, " AND l.player = ", INT(lead));
    if (filter->player) /* one who leaves before the start was never in it */
        query_add(query, " AND (withdrawn = 0 OR started_at > 0)");
    if (filter->invited) {
        query_add_value(
            query, " AND (SELECT count(*) FROM guests g WHERE g.tournament = t.pk AND g.player = ",
            INT(filter->invited));
        query_add_value(
            query, ") > (SELECT count(*) FROM blocks b WHERE blocked = organiser AND b.player = ",
            INT(filter->invited));
        query_add(query, ")");
    }
    if (filter->organiser)
        query_add_value(query, " AND organiser = ", INT(filter->organiser));
}

bool store_load_previous_tournament(Store *store, const TournamentFilter *filter,
                                    int64_t before_key, TournamentRecord *tournament) {
    Query query = {0};
    begin_search(&query, filter, before_key);
    if (filter->status >= 0)
        query_add_value(&query, " AND status = ", INT(filter->status));
    if (filter->game)
        query_add_value(&query, " AND game = ", TEXT(filter->game->word.id));
    if (filter->format_end) {
        query_add_value(&query, " AND format >= ", INT(filter->first_format));
        query_add_value(&query, " AND format < ", INT(filter->format_end));
    }
    query_add(&query, " ORDER BY 1 DESC LIMIT 1");
    int64_t key = sql_scalar(store, query.sql, (SqlArguments){query.values, query.count}, 0);
    return key && store_load_tournament(store, key, tournament);
}

DueList store_list_tournament_dates(Store *store, size_t limit) {
    return columns_due_list(
        sql_query(store,
                  "SELECT 0, pk, date_due FROM tournaments"
                  " WHERE date_due > 0 AND overdue = 0 ORDER BY date_due LIMIT $1",
                  ARGS(INT((int64_t)limit))));
}

int store_count_ladders(Store *store, PlayerKey organiser) {
    return (int)sql_scalar(store,
                           "SELECT count(*) FROM tournaments WHERE organiser = $1 AND format = $2"
                           " AND status + 0 <= $3",
                           ARGS(INT(organiser), INT(FORMAT_LADDER), INT(TOURNAMENT_RUNNING)), 0);
}

DueList store_list_round_timers(Store *store, size_t limit) {
    return columns_due_list(
        sql_query(store,
                  "SELECT 0, pk, next_round_at FROM tournaments"
                  " WHERE next_round_at > 0 AND overdue = 0 ORDER BY next_round_at LIMIT $1",
                  ARGS(INT((int64_t)limit))));
}

/* Each of the two dates has its own index. */
#define HOLD_OVERDUE(date)                                                                         \
    "UPDATE tournaments SET overdue = 1, version = version + 1"                                    \
    " WHERE " date " > 0 AND " date " <= $1 AND format <> $2"
#define ADD_OVERDUE_WORK(date)                                                                     \
    "INSERT INTO work SELECT $1, pk, 0, 0, 0 FROM tournaments"                                     \
    " WHERE " date                                                                                 \
    " > 0 AND overdue = 1 ON CONFLICT (kind, subject) DO UPDATE SET stage = 0, due_ms = 0"

void store_hold_overdue_tournaments(Store *store, int64_t now_at) {
    sql_write(store, HOLD_OVERDUE("date_due"), ARGS(INT(now_at), INT(FORMAT_LADDER)));
    sql_write(store, HOLD_OVERDUE("next_round_at"), ARGS(INT(now_at), INT(FORMAT_LADDER)));
    sql_write(store, ADD_OVERDUE_WORK("date_due"), ARGS(INT(WORK_OVERDUE)));
    sql_write(store, ADD_OVERDUE_WORK("next_round_at"), ARGS(INT(WORK_OVERDUE)));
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
    const ClockControl *clock = &settings->clock;
    sql_write_one(
        store,
        "INSERT INTO tournaments (pk, id, organiser, game, created_at, name, options,"
        " " CLOCK_COLUMNS ", rated, format, games_per_pairing, first_move_ms, round_delay_ms,"
        " opening_plies, starts_at, ends_at, date_due, edition, paused, status, rounds, round,"
        " next_round_at, started_at, finished_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10,"
        " $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21, $22, $23, $24, $25, $26, $27, $28)"
        " ON CONFLICT (pk) DO UPDATE SET name = $6, options = $7, initial_ms = $8,"
        " increment_ms = $9, per_move_ms = $10, first_move_extra_ms = $11, rated = $12,"
        " format = $13, games_per_pairing = $14, first_move_ms = $15, round_delay_ms = $16,"
        " opening_plies = $17, starts_at = $18, ends_at = $19, date_due = $20, edition = $21,"
        " paused = $22, status = $23, rounds = $24, round = $25, next_round_at = $26,"
        " started_at = $27, finished_at = $28, overdue = $29, version = tournaments.version + 1",
        ARGS(INT(tournament->key), TEXT(tournament->id), INT(tournament->organiser.key),
             TEXT(settings->game->word.id), INT(tournament->created_at), TEXT(tournament->name),
             TEXT(options), INT(clock->initial_ms), INT(clock->increment_ms),
             INT(clock->per_move_ms), INT(clock->first_move_extra_ms), INT(settings->rated),
             INT(tournament->format), INT(tournament->games_per_pairing),
             INT(tournament->first_move_ms), INT(tournament->round_delay_ms),
             INT(tournament->opening_plies), INT(tournament->starts_at), INT(tournament->ends_at),
             INT(tournament->date_due), INT(tournament->edition), INT(tournament->paused),
             INT(tournament->status), INT(tournament->rounds), INT(tournament->round),
             INT(tournament->next_round_at), INT(tournament->started_at),
             INT(tournament->finished_at), INT(tournament->overdue)));
}

_Static_assert(WORK_GAMES == 2 && WORK_OVERDUE == 11, "as in the queries below");

static const char *const CHECKS[] = {
    "SELECT DISTINCT 'tournament ' || t.id || ': its games are due, and nothing will make them'"
    " FROM pairings p JOIN tournaments t ON t.pk = p.tournament WHERE p.need > 0"
    " AND NOT EXISTS (SELECT 1 FROM work WHERE kind = 2 AND subject = t.pk)",
    "SELECT 'tournament ' || id || ': it waits for its entrants, and nothing looks for them'"
    " FROM tournaments t WHERE overdue = 1"
    " AND NOT EXISTS (SELECT 1 FROM work WHERE kind = 11 AND subject = t.pk)",
    GAP_QUERY("tournaments", "pk", "tournaments"), NULL};

const Schema TOURNAMENTS_SCHEMA = {
    .tables = TABLES(&(Table){"tournaments"}, &(Table){"guests"}, &(Table){"openings"},
                     &(Table){"rosters"}, &(Table){"disqualifications"}, &(Table){"climbers"},
                     &(Table){"computer_meetings"}, &(Table){"entrants"}, &(Table){"pairings"}),
    .terms = (const Term[]){{"tournament formats", 0, TOURNAMENT_FORMAT_COUNT - 1},
                            {"tournament statuses", 0, TOURNAMENT_STATUS_COUNT - 1},
                            {"editions of the tournament rules", 0, TOURNAMENT_EDITION_COUNT - 1},
                            {"reasons for games to wait", 0, GAMES_WAIT_COUNT - 1},
                            {0}},
    .constants = CONSTANTS(CONSTANT(FORMAT_LADDER), CONSTANT(TOURNAMENT_RUNNING)),
    .checks = CHECKS,
};
