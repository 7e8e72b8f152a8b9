#include "server/features/tournaments/store/tournaments.h"
#include "db/query.h"
#include "server/features/tournaments/store/parts.h"
#include "server/features/tournaments/store/tables.h"

/* Most have none, and the count of those named spares them this query. */
static void load_co_organisers(Store *store, TournamentRecord *tournament) {
    if (!tournament->co_organiser_count)
        return;
    tournament->co_organiser_count = 0;
    for (SqlRows rows = sql_query(
             store,
             "SELECT player FROM co_organisers c WHERE tournament = $1"
             " AND " SQL_NO_BLOCK_BETWEEN("c.player", "$2") " LIMIT $3",
             ARGS(INT(tournament->key), INT(tournament->organiser.key), INT(MAX_CO_ORGANISERS)));
         sql_next(&rows);)
        tournament->co_organisers[tournament->co_organiser_count++] = sql_integer(&rows);
}

static bool load(Store *store, const char *sql, SqlValue value, TournamentRecord *tournament) {
    *tournament = (TournamentRecord){0};
    if (!rows_first(rows_query(store, &TOURNAMENTS, sql, ARGS(value)), tournament))
        return false;
    load_co_organisers(store, tournament);
    if (!tournament_has_rounds(tournament->format) || tournament->round <= tournament->rounds)
        return true;
    store_fail_damaged(store, TOURNAMENTS.damage);
    return false;
}

bool store_load_tournament(Store *store, int64_t key, TournamentRecord *tournament) {
    return load(store, SELECT_TOURNAMENT "WHERE t.pk = $1", INT(key), tournament);
}

bool store_find_tournament(Store *store, const char *id, TournamentRecord *tournament) {
    return load(store, SELECT_TOURNAMENT "WHERE t.id = $1", TEXT(id), tournament);
}

void store_save_tournament(Store *store, TournamentRecord *tournament) {
    if (!tournament->key)
        tournament->key = sql_scalar(store, "SELECT max(pk) FROM tournaments", NO_ARGS, 0) + 1;
    rows_write(store, &TOURNAMENTS, "{upsert}, version = tournaments.version + 1", tournament,
               NO_ARGS);
}

void store_touch_tournament(Store *store, int64_t key) {
    sql_write(store, "UPDATE tournaments SET version = version + 1 WHERE pk = $1", ARGS(INT(key)));
}

void store_raise_tournament_versions(Store *store, int64_t least) {
    sql_write(store, "UPDATE tournaments SET version = $1 WHERE version < $1", ARGS(INT(least)));
}

/* A player is in few of all the tournaments, so a search for theirs walks their own rows of
 * `entrants`, `guests` or `co_organisers`. */
static void add_walk(Query *query, const char *table, PlayerKey player, int64_t before_key) {
    query_add(query, "SELECT tournament FROM ");
    query_add(query, table);
    query_add_value(query, " l" THEN_JOIN "tournaments t WHERE t.pk = tournament AND tournament < ",
                    INT(before_key));
    query_add_value(query, " AND l.player = ", INT(player));
}

/* The filter's organiser is taken for the creator, or else for a co-organiser. */
static int64_t find_previous(Store *store, const TournamentFilter *filter, int64_t before_key,
                             bool as_creator) {
    Query query = {0};
    if (filter->player)
        add_walk(&query, "entrants", filter->player, before_key);
    else if (filter->invited)
        add_walk(&query, "guests", filter->invited, before_key);
    else if (!as_creator)
        add_walk(&query, "co_organisers", filter->organiser, before_key);
    else
        query_add_value(&query, "SELECT t.pk FROM tournaments t WHERE t.pk < ", INT(before_key));
    if (filter->player)
        query_add(&query, " AND " SQL_IS_ENTERED("l", "t"));
    if (filter->invited) {
        /* A count in place of EXISTS, for the reason that planner.h gives with NONE_IN. */
        query_add_value(
            &query, " AND (SELECT count(*) FROM guests g WHERE g.player = ", INT(filter->invited));
        query_add(&query, " AND g.tournament = t.pk AND " SQL_INVITATION_STANDS("g.player", "t"));
        query_add(&query, ") > 0");
    }
    if (!as_creator) {
        query_add_value(&query, " AND (SELECT count(*) FROM co_organisers c WHERE c.player = ",
                        INT(filter->organiser));
        query_add(&query, " AND c.tournament = t.pk AND " SQL_CO_ORGANISER_STANDS("c.player", "t"));
        query_add(&query, ") > 0");
    } else if (filter->organiser) {
        query_add_value(&query, " AND organiser = ", INT(filter->organiser));
    }
    if (filter->hidden)
        query_add(&query, filter->hidden == FILTER_YES ? " AND t.hidden = 1" : " AND t.hidden = 0");
    if (filter->status >= 0)
        query_add_value(&query, " AND status = ", INT(filter->status));
    if (filter->format >= 0)
        query_add_value(&query, " AND format = ", INT(filter->format));
    if (filter->game)
        query_add_value(&query, " AND game = ", TEXT(filter->game->word.id));
    query_add(&query, " ORDER BY 1 DESC LIMIT 1");
    return sql_scalar(store, query.sql, query_arguments(&query), 0);
}

bool store_load_previous_tournament(Store *store, const TournamentFilter *filter,
                                    int64_t before_key, TournamentRecord *tournament) {
    int64_t made = find_previous(store, filter, before_key, true);
    int64_t shared = filter->organiser ? find_previous(store, filter, before_key, false) : 0;
    int64_t key = made > shared ? made : shared;
    return key && store_load_tournament(store, key, tournament);
}

/* By the organiser's index, since they have far fewer tournaments than a status has. */
int store_count_unfinished_tournaments(Store *store, PlayerKey organiser, TournamentFormat format) {
    return (int)sql_scalar(store,
                           "SELECT count(*) FROM tournaments WHERE organiser = $1 AND format = $2"
                           " AND " UNINDEXED("status") " <= {TOURNAMENT_RUNNING}",
                           ARGS(INT(organiser), INT(format)), 0);
}

/* Each of the three is one step in an index, which its ORDER BY names in full to have it chosen. */
int64_t store_next_tournament_of(Store *store, PlayerKey player, int64_t after_key) {
    return sql_scalar(
        store,
        "SELECT min(pk) FROM (SELECT (SELECT pk FROM tournaments WHERE organiser = $1 AND pk > $2"
        " ORDER BY organiser, pk LIMIT 1) AS pk UNION ALL SELECT (SELECT tournament FROM entrants"
        " WHERE player = $1 AND tournament > $2 ORDER BY player, tournament LIMIT 1)"
        " UNION ALL SELECT (SELECT tournament FROM co_organisers"
        " WHERE player = $1 AND tournament > $2 ORDER BY player, tournament LIMIT 1))"
        " AS all_kinds",
        ARGS(INT(player), INT(after_key)), 0);
}

/* A tournament has two timers, `date_due` and `next_round_at`. Each has an index of the rows where
 * it is set, which serves only a query that says `> 0`. So each has statements of its own. */
#define LIST_DUE(timer)                                                                            \
    "SELECT 0, pk, " timer " FROM tournaments WHERE " timer " > 0 AND overdue = 0"                 \
    " ORDER BY " timer " LIMIT $1"
#define HOLD(timer)                                                                                \
    "UPDATE tournaments SET overdue = 1, version = version + 1"                                    \
    " WHERE " timer " > 0 AND " timer " <= $1 AND format = $2 AND hosted = 0"

DueList store_list_tournament_dates(Store *store, size_t limit) {
    return columns_due_list(sql_query(store, LIST_DUE("date_due"), ARGS(INT((int64_t)limit))));
}

DueList store_list_round_timers(Store *store, size_t limit) {
    return columns_due_list(sql_query(store, LIST_DUE("next_round_at"), ARGS(INT((int64_t)limit))));
}

void store_hold_overdue_tournaments(Store *store, TournamentFormat format, int64_t now_at) {
    sql_write(store, HOLD("date_due"), ARGS(INT(now_at), INT(format)));
    sql_write(store, HOLD("next_round_at"), ARGS(INT(now_at), INT(format)));
    /* A game that is due under a limit may be about to join the queue. */
    sql_write(store,
              "UPDATE tournaments SET overdue = 1, version = version + 1"
              " WHERE status = {TOURNAMENT_RUNNING} AND format = $1 AND hosted = 0 AND paused = 0"
              " AND (SELECT count(*) FROM pairings WHERE tournament = tournaments.pk"
              " AND need > {NEED_NOTHING} AND (need = {NEED_PLACE} OR games_at_once > 0)) > 0",
              ARGS(INT(format)));
    sql_write(store,
              "INSERT INTO work SELECT {WORK_OVERDUE}, pk, 0, 0, 0 FROM tournaments"
              " WHERE status <= {TOURNAMENT_RUNNING} AND overdue = 1"
              " ON CONFLICT (kind, subject) DO UPDATE SET stage = 0, due_ms = 0",
              NO_ARGS);
}
