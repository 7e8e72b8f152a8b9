#include "db/match_lists.h"

#include <stdlib.h>

#include "db/columns.h"
#include "db/matches.h"
#include "db/query.h"

enum { MOST_ROWS_TRIED = 1000, ROWS_TRIED_AT_ONCE = 250 };

#define SELECT_PLACE "SELECT m.created_at, m.pk, m.id, 0 FROM "
#define OF_SEATS(conditions)                                                                       \
    SELECT_PLACE "seats s" THEN_JOIN "matches m WHERE m.pk = s.match_pk AND" conditions
#define KEYS_OF_SEATS(conditions) "SELECT created_at, match_pk, '', 0 FROM seats s WHERE" conditions

/* Each row is a MatchPlace's members, in order. */
static void collect(SqlRows rows, MatchList *list) {
    while (sql_next(&rows)) {
        MatchPlace *place = LIST_ADD(list);
        place->created_at = sql_integer(&rows);
        place->key = sql_integer(&rows);
        sql_copy_text(&rows, place->id, sizeof place->id);
        place->is_refused = sql_integer(&rows);
    }
}

/* For a list that was read from an index, since some row is damaged. That one keeps an empty id. */
static void find_ids(Store *store, MatchList *list) {
    for (MatchPlace *place = list->items; place < list->items + list->count; place++)
        if (!store_find_match_id(store, place->key, place->id))
            store_forgive_damage(store);
}

enum { STATUS, GAME, RATED, SINCE, BEFORE_AT, BEFORE_KEY, LIMIT, FIXED_VALUES };

/* A seek in the player's range of seats_listed, whose pages lie together. By the primary key, each
 * invitation would be on a page of its own. */
static void require_inviter(Query *query, PlayerKey player) {
    query_add_value(query,
                    " AND s.match_pk = (SELECT match_pk FROM seats WHERE taken = 1 AND status = $1"
                    " AND game = $2 AND rated = $3"
                    " AND (created_at, match_pk) <= (s.created_at, s.match_pk) AND player = ",
                    INT(player));
    query_add(query, " ORDER BY created_at DESC, match_pk DESC LIMIT 1)");
}

static bool asks_for_live(const MatchFilter *filter) {
    return filter->computer == FILTER_NO && filter->statuses == 1U << MATCH_ACTIVE &&
           !filter->player && !filter->invited && !filter->tournament;
}

static bool must_sift(const MatchFilter *filter) {
    return filter->computer != FILTER_ANY && !asks_for_live(filter);
}

static void hide_unlisted(Query *query, PlayerKey viewer) {
    query_add_value(query,
                    " AND (m.is_unlisted = 0 OR m.status <> {MATCH_WAITING} OR (SELECT count(*)"
                    " FROM seats own WHERE own.match_pk = m.pk AND own.player = ",
                    INT(viewer));
    query_add(query, ") > 0)");
}

/* As SELECT_PLACE. Without `reads_rows` it needs only the index. */
static void select_place(Query *query, const MatchFilter *filter, bool of_seats, bool reads_rows) {
    query_add(query, of_seats ? "SELECT s.created_at, s.match_pk, " : "SELECT created_at, pk, ");
    query_add(query, reads_rows ? "m.id, " : "'', ");
    if (!must_sift(filter)) {
        query_add(query, "0 FROM ");
        return;
    }
    query_add(query, of_seats ? "CASE WHEN " SQL_HAS_COMPUTER("s.match_pk")
                              : "CASE WHEN " SQL_HAS_COMPUTER("m.pk"));
    query_add(query, filter->computer == FILTER_YES ? " THEN 0 ELSE 1 END FROM "
                                                    : " THEN 1 ELSE 0 END FROM ");
}

/* Walks one range of the narrowest index: that of one status, game and kind of rating. */
static void build_query(Query *query, const MatchFilter *filter, bool reads_rows) {
    PlayerKey lead = filter->invited ? filter->invited : filter->player;
    query->count = FIXED_VALUES;
    select_place(query, filter, lead, reads_rows);
    if (lead) {
        query_add(query, reads_rows ? "seats s" THEN_JOIN "matches m WHERE m.pk = s.match_pk AND"
                                    : "seats s WHERE");
        query_add_value(query,
                        " s.status = $1 AND s.game = $2 AND s.rated = $3"
                        " AND s.created_at >= $4"
                        " AND (s.created_at, s.match_pk) < ($5, $6) AND s.player = ",
                        INT(lead));
        query_add(query, filter->invited ? " AND s.taken = 0" : " AND s.taken = 1");
    } else {
        /* Without `status`, so that no planner can take the larger index. */
        query_add(query, asks_for_live(filter)
                             ? "matches m WHERE is_live = 1 AND $1 = {MATCH_ACTIVE}"
                             : "matches m WHERE status = $1");
        query_add(query, " AND game = $2 AND rated = $3"
                         " AND created_at >= $4 AND (created_at, pk) < ($5, $6)");
    }
    if (filter->tournament)
        query_add_value(
            query, lead ? " AND " SET_AND_IS("s.tournament") : " AND " SET_AND_IS("tournament"),
            INT(filter->tournament));
    if (filter->player && filter->invited)
        require_inviter(query, filter->player);
    if (reads_rows && (!filter->statuses || filter->statuses & 1U << MATCH_WAITING))
        hide_unlisted(query, filter->viewer);
    if (reads_rows && filter->open == FILTER_YES)
        query_add(query, " AND m.open_places > 0");
    if (reads_rows && filter->open == FILTER_NO)
        query_add(query, " AND (m.open_places = 0 OR m.status <> {MATCH_WAITING})");
    query_add(query, lead ? " ORDER BY s.created_at DESC, s.match_pk DESC LIMIT $7"
                          : " ORDER BY created_at DESC, pk DESC LIMIT $7");
}

static int compare_newest_first(const void *left, const void *right) {
    const MatchPlace *a = left, *b = right;
    if (a->created_at != b->created_at)
        return a->created_at < b->created_at ? 1 : -1;
    return (a->key < b->key) - (a->key > b->key);
}

/* Adds one range's best to the best so far. A full page raises the floor for the next range. */
static void merge_range(Store *store, Query *query, size_t limit, MatchList *list) {
    size_t before = list->count;
    collect(query_run(store, query), list);
    if (list->count == before)
        return;
    qsort(list->items, list->count, sizeof *list->items, compare_newest_first);
    if (list->count >= limit) {
        list->count = limit;
        query->values[SINCE] = INT(list->items[limit - 1].created_at);
    }
}

static bool range_is_wanted(const MatchFilter *filter, int status, const Game *game, bool rated) {
    return (!filter->statuses || filter->statuses & 1U << status) &&
           (filter->open != FILTER_YES || status == MATCH_WAITING) &&
           (!filter->game || filter->game == game) &&
           filter->rated != (rated ? FILTER_NO : FILTER_YES);
}

/* Merging a few index ranges serves every mix of filters without a scan or an index for each. */
static void merge_ranges(Store *store, const MatchFilter *filter, const MatchPlace *after,
                         size_t limit, bool reads_rows, MatchList *list) {
    Query query = {0};
    build_query(&query, filter, reads_rows);
    bool resume = after && after->created_at < filter->until_at;
    query.values[SINCE] = INT(filter->since_at);
    query.values[BEFORE_AT] = INT(resume ? after->created_at : filter->until_at);
    query.values[BEFORE_KEY] = INT(resume ? after->key : 0);
    query.values[LIMIT] = INT((int64_t)limit);
    for (int range = 0; range < MATCH_STATUS_COUNT * 2 * game_count(); range++) {
        int status = range % MATCH_STATUS_COUNT;
        bool rated = range / MATCH_STATUS_COUNT % 2;
        const Game *game = game_at(range / MATCH_STATUS_COUNT / 2);
        if (!range_is_wanted(filter, status, game, rated))
            continue;
        query.values[STATUS] = INT(status);
        query.values[GAME] = TEXT(game->word.id);
        query.values[RATED] = INT(rated);
        merge_range(store, &query, limit, list);
    }
}

static void list_places(Store *store, const MatchFilter *filter, const MatchPlace *after,
                        size_t limit, MatchList *list) {
    merge_ranges(store, filter, after, limit, true, list);
    if (!store_forgive_damage(store))
        return;
    list->count = 0;
    merge_ranges(store, filter, after, limit, false, list);
    find_ids(store, list);
}

/* Adds those of one batch that pass, up to `limit` in all. Returns the batch's last place, whose
 * key is 0 if no more are needed or none is left. */
static MatchPlace sift_batch(Store *store, const MatchFilter *filter, const MatchPlace *after,
                             size_t limit, MatchList *list) {
    MatchList batch = {0};
    list_places(store, filter, after, ROWS_TRIED_AT_ONCE, &batch);
    for (size_t i = 0; i < batch.count && list->count < limit; i++)
        if (!batch.items[i].is_refused)
            *LIST_ADD(list) = batch.items[i];
    bool goes_on = batch.count == ROWS_TRIED_AT_ONCE && list->count < limit;
    MatchPlace last = goes_on ? batch.items[batch.count - 1] : (MatchPlace){0};
    free(batch.items);
    return last;
}

MatchPlace store_list_matches(Store *store, const MatchFilter *filter, const MatchPlace *after,
                              size_t limit, MatchList *list) {
    if (!must_sift(filter)) {
        list_places(store, filter, after, limit, list);
        return (MatchPlace){0};
    }
    MatchPlace last = sift_batch(store, filter, after, limit, list);
    for (int tried = ROWS_TRIED_AT_ONCE; last.key && tried < MOST_ROWS_TRIED;
         tried += ROWS_TRIED_AT_ONCE)
        last = sift_batch(store, filter, &last, limit, list);
    return last;
}

/* The index gives the order, and the other conditions are tried on each row. */
static void build_finished_query(Query *query, const MatchFilter *filter, int64_t before) {
    query_add(query, filter->player ? "SELECT number" : "SELECT seq");
    query_add_value(query, ", m.id, CASE WHEN m.created_at >= ", INT(filter->since_at));
    query_add_value(query, " AND m.created_at < ", INT(filter->until_at));
    if (filter->game)
        query_add_value(query, " AND m.game = ", TEXT(filter->game->word.id));
    if (filter->rated)
        query_add_value(query, " AND m.rated = ", INT(filter->rated == FILTER_YES));
    if (filter->computer)
        query_add(query, filter->computer == FILTER_YES ? " AND " SQL_HAS_COMPUTER("m.pk")
                                                        : " AND NOT " SQL_HAS_COMPUTER("m.pk"));
    if (filter->player && filter->tournament)
        query_add_value(query, " AND m.tournament = ", INT(filter->tournament));
    if (filter->player) {
        query_add_value(query,
                        " AND is_result = 1 THEN 1 ELSE 0 END FROM news" THEN_JOIN "matches m"
                        " WHERE m.pk = match_pk AND player = ",
                        INT(filter->player));
        query_add_value(query, " AND number < ", INT(before));
    } else {
        query_add_value(query, " THEN 1 ELSE 0 END FROM matches m WHERE seq > 0 AND seq < ",
                        INT(before));
        if (filter->tournament)
            query_add_value(query, " AND " SET_AND_IS("tournament"), INT(filter->tournament));
    }
    query_add(query, " ORDER BY 1 DESC");
}

int64_t store_list_finished(Store *store, const MatchFilter *filter, int64_t before, size_t limit,
                            MatchList *list) {
    if (!match_filter_takes_finished(filter))
        return 0;
    Query query = {0};
    build_finished_query(&query, filter, before);
    query_add_value(&query, " LIMIT ", INT(MOST_ROWS_TRIED));
    SqlRows rows = query_run(store, &query);
    int tried = 0;
    for (; sql_next(&rows); tried++) {
        MatchPlace place = {.key = sql_integer(&rows)};
        sql_copy_text(&rows, place.id, sizeof place.id);
        bool passes = sql_integer(&rows);
        if (passes && list->count == limit) {
            sql_finish(&rows);
            return before;
        }
        if (passes)
            *LIST_ADD(list) = place;
        before = place.key;
    }
    store_forgive_damage(store);
    return tried == MOST_ROWS_TRIED ? before : 0;
}

/* One range of seats_listed. Given lists of values instead, PostgreSQL 17 prefers to walk all of
 * the seats by their primary key while they are few, and keeps that plan. */
#define UNFINISHED_SEATS(taken)                                                                    \
    " s.player = $1 AND s.taken = " #taken " AND s.status <= {MATCH_ACTIVE}"
#define UNFINISHED(SELECT)                                                                         \
    SELECT(UNFINISHED_SEATS(0)) " UNION ALL " SELECT(UNFINISHED_SEATS(1)) " ORDER BY 2"

void store_list_unfinished_keys(Store *store, PlayerKey player, MatchList *list) {
    collect(sql_query(store, UNFINISHED(KEYS_OF_SEATS), ARGS(INT(player))), list);
}

void store_list_unfinished(Store *store, PlayerKey player, MatchList *list) {
    collect(sql_query(store, UNFINISHED(OF_SEATS), ARGS(INT(player))), list);
    if (!store_forgive_damage(store))
        return;
    list->count = 0;
    store_list_unfinished_keys(store, player, list);
    find_ids(store, list);
}

int64_t store_count_unfinished(Store *store, PlayerKey player) {
    return sql_scalar(store, "SELECT count(*) FROM seats s WHERE" UNFINISHED_SEATS(1),
                      ARGS(INT(player)), 0);
}

/* The moves are separated by spaces, and the order is that of match_deadline_ms. */
#define PLY                                                                                        \
    "CASE WHEN moves = '' THEN 0 ELSE length(moves) - length(replace(moves, ' ', '')) + 1 END"
#define LEFT_MS "CASE WHEN s.side = {SIDE_X} THEN x_left_ms ELSE o_left_ms END"
#define DEADLINE_MS                                                                                \
    "turn_started_ms + CASE WHEN first_move_ms > 0 AND first_move_ms < " LEFT_MS " AND " PLY       \
    " < opening_plies + 2 THEN first_move_ms ELSE " LEFT_MS " END"
#define ON_TURN                                                                                    \
    " s.player = $1 AND s.taken = 1 AND s.status = {MATCH_ACTIVE} AND $2 IN (s.game, '')"          \
    " AND s.side = (" PLY ") % 2"
#define SOONEST_DUE_FIRST                                                                          \
    " ORDER BY expires_at, CASE WHEN expires_at = 0 THEN " DEADLINE_MS " ELSE 0 END,"              \
    " CASE WHEN expires_at = 0 THEN turn_started_ms ELSE 0 END, 2"

void store_list_turns(Store *store, PlayerKey player, const Game *game, MatchList *list) {
    collect(sql_query(store, OF_SEATS(ON_TURN) SOONEST_DUE_FIRST,
                      ARGS(INT(player), TEXT(game ? game->word.id : ""))),
            list);
}

#define INVITATIONS " s.player = $1 AND s.taken = 0 AND s.status = {MATCH_WAITING}"

int64_t store_count_invitations(Store *store, PlayerKey player) {
    return sql_scalar(store, "SELECT count(*) FROM seats s WHERE" INVITATIONS, ARGS(INT(player)),
                      0);
}

int64_t store_find_surplus_invitation(Store *store, PlayerKey player) {
    return sql_scalar(store,
                      "SELECT min(match_pk) FROM (SELECT match_pk, (SELECT creator FROM matches"
                      " WHERE pk = s.match_pk) AS sender FROM seats s WHERE" INVITATIONS
                      ") AS invitations GROUP BY sender ORDER BY count(*) DESC, 1 LIMIT 1",
                      ARGS(INT(player)), 0);
}

#define WAITING_IN_A_POOL SELECT_PLACE "matches m WHERE status = {MATCH_WAITING} AND pool <> ''"
#define SECOND_SIDE_UNSEEN                                                                         \
    SELECT_PLACE "tournaments t, LATERAL (SELECT * FROM matches WHERE tournament > 0"              \
                 " AND tournament = t.pk AND status = {MATCH_ACTIVE} AND timings = ''"             \
                 " AND o_showed_up = 0 ORDER BY game, rated" FENCE                                 \
                 ") m WHERE t.status = {TOURNAMENT_RUNNING}"

/* It runs under the write lock, so it must never walk a whole table. */
void store_list_awaiting_presence(Store *store, MatchList *list) {
    collect(sql_query(store, WAITING_IN_A_POOL " UNION ALL " SECOND_SIDE_UNSEEN, NO_ARGS), list);
}

void store_list_all_matches(Store *store, int64_t after_key, size_t limit, MatchList *list) {
    collect(sql_query(store, SELECT_PLACE "matches m WHERE pk > $1 ORDER BY pk LIMIT $2",
                      ARGS(INT(after_key), INT((int64_t)limit))),
            list);
}

/* From the index alone, so that a damaged row cannot hide the others. */
DueList store_list_match_timers(Store *store, TimerKind kind, size_t limit) {
    return columns_due_list(
        sql_query(store,
                  "SELECT 0, pk, timer_due FROM matches WHERE timer > {TIMER_NONE}"
                  " AND timer = $1 ORDER BY timer_due LIMIT $2",
                  ARGS(INT(kind), INT((int64_t)limit))));
}

int64_t store_find_tournament_key(Store *store, const char *id) {
    return sql_scalar(store, "SELECT pk FROM tournaments WHERE id = $1", ARGS(TEXT(id)), 0);
}
