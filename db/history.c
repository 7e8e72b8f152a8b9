#include "db/history.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "db/match_row.h"
#include "db/matches.h"
#include "db/query.h"

enum { SHORT_WALK = 1024, MOST_PICKS = 32768 };

int64_t store_last_match_seq(Store *store) {
    return sql_scalar(store, "SELECT max(seq) FROM matches WHERE seq > 0", NO_ARGS, 0);
}

/* `seq > 0` admits the partial index. SQLite seeks to the first lower bound that it reads, so that
 * one must come second, or each block would walk the index from its start. */
#define SEQ_IN_RANGE " m.seq > $1 AND m.seq > 0 AND m.seq <= $2"
#define CHANGE_IN_RANGE " c.number > $1 AND c.number <= $2"

HistoryRange store_history_block(Store *store, HistoryRange range, int count) {
    range.last = sql_scalar(store,
                            range.by_change ? "SELECT number FROM changes c WHERE" CHANGE_IN_RANGE
                                              " ORDER BY 1 LIMIT 1 OFFSET $3"
                                            : "SELECT seq FROM matches m WHERE" SEQ_IN_RANGE
                                              " ORDER BY 1 LIMIT 1 OFFSET $3",
                            ARGS(INT(range.after), INT(range.last), INT(count - 1)), range.last);
    return range;
}

static const char WALK_BY_SEQ[] = "SELECT m.seq, {columns}, (SELECT number FROM changes WHERE "
                                  "match_pk = m.pk), timings" FROM_MATCHES " AND" SEQ_IN_RANGE;
static const char WALK_BY_CHANGE[] =
    "SELECT c.number, {columns}, c.number, timings FROM changes c" THEN_JOIN "matches m" THEN_JOIN
    "players p WHERE p.pk = m.creator AND m.pk = " UNINDEXED("c.match_pk") " AND" CHANGE_IN_RANGE;

static void build_query(Query *query, const MatchFilter *filter, HistoryRange range) {
    *query = (Query){.values = {INT(range.after), INT(range.last)}, .count = 2};
    query_add(query, range.by_change ? WALK_BY_CHANGE : WALK_BY_SEQ);
    query_add_value(query, " AND " UNINDEXED("m.finished_at") " >= ", INT(filter->since_at));
    query_add_value(query, " AND " UNINDEXED("m.finished_at") " < ", INT(filter->until_at));
    if (filter->game)
        query_add_value(query, " AND m.game = ", TEXT(filter->game->word.id));
    if (filter->rated)
        query_add_value(query, " AND m.rated = ", INT(filter->rated == FILTER_YES));
    if (filter->computer)
        query_add(query, filter->computer == FILTER_YES ? " AND " SQL_HAS_COMPUTER("m.pk")
                                                        : " AND NOT " SQL_HAS_COMPUTER("m.pk"));
    if (filter->tournament)
        query_add_value(query, " AND " UNINDEXED("m.tournament") " = ", INT(filter->tournament));
    if (filter->player) /* given EXISTS, PostgreSQL may walk all their seats for each match */
        query_add_value(query, " AND (SELECT taken FROM seats WHERE match_pk = m.pk AND player = ",
                        INT(filter->player));
    query_add(query, filter->player ? ") = 1 ORDER BY 1" : " ORDER BY 1");
}

/* False if they hold a character that would need quoting, which no move does. */
static bool count_moves(MatchRecord *record) {
    int spaces = 0, unsafe = 0;
    size_t size = strlen(record->moves);
    for (size_t i = 0; i < size; i++) {
        unsigned char c = (unsigned char)record->moves[i];
        spaces += c == ' ';
        unsafe |= (c < ' ') | (c > '~') | (c == '"') | (c == '\\') | (c == ',') | (c == ';');
    }
    record->match.ply = size ? spaces + 1 : 0;
    return !unsafe;
}

int64_t store_walk_history(Store *store, const MatchFilter *filter, HistoryRange range,
                           HistoryVisitor visit, void *context) {
    if (!match_filter_takes_finished(filter))
        return range.last;
    Query query;
    build_query(&query, filter, range);
    SqlRows rows = rows_query(store, &MATCH_ROW, query.sql, query_arguments(&query));
    while (sql_next(&rows)) {
        MatchRow row;
        MatchRecord *record = &row.record;
        int64_t number = sql_integer(&rows);
        bool sound = match_row_read(&rows, &row) && count_moves(record);
        record->change = sound ? sql_integer(&rows) : 0;
        MoveTiming *timings = sound ? match_row_timings(sql_text(&rows), record) : NULL;
        bool go_on = visit(context, timings ? record : NULL, timings);
        free(timings);
        match_record_free(record);
        if (!go_on) {
            sql_finish(&rows);
            return number;
        }
    }
    return range.last;
}

/* Each builds a query of seqs and keys from one index, or is false if the filter gives it nothing
 * to go by. */

static bool pick_by_player(Query *query, const MatchFilter *filter) {
    query_add_value(query,
                    "SELECT (SELECT seq FROM matches WHERE pk = match_pk) AS seq, match_pk AS pk"
                    " FROM seats"
                    " WHERE taken = 1 AND status = {MATCH_FINISHED} AND player = ",
                    INT(filter->player));
    return filter->player;
}

static bool pick_by_tournament(Query *query, const MatchFilter *filter) {
    query_add_value(query, "SELECT seq, pk FROM matches WHERE " SET_AND_IS("tournament"),
                    INT(filter->tournament));
    return filter->tournament;
}

static bool pick_by_time(Query *query, const MatchFilter *filter) {
    query_add_value(query, "SELECT seq, pk FROM matches WHERE seq > 0 AND finished_at >= ",
                    INT(filter->since_at));
    query_add_value(query, " AND finished_at < ", INT(filter->until_at));
    query_add(query, " ORDER BY finished_at");
    return filter->since_at != INT64_MIN || filter->until_at != INT64_MAX;
}

/* One range of the index for each game and kind of rating. */
static bool pick_by_settings(Query *query, const MatchFilter *filter) {
    for (int range = 0; range < 2 * game_count(); range++) {
        const Game *game = game_at(range / 2);
        bool rated = range % 2;
        if ((filter->game && filter->game != game) ||
            filter->rated == (rated ? FILTER_NO : FILTER_YES))
            continue;
        if (query->count == QUERY_MAX_VALUES - 1)
            return false;
        query_add(query, query->count ? " UNION ALL " : "");
        query_add_value(query,
                        "SELECT seq, pk FROM matches WHERE status = {MATCH_FINISHED} AND game = ",
                        TEXT(game->word.id));
        query_add(query, rated ? " AND rated = 1" : " AND rated = 0");
    }
    return filter->game || filter->rated;
}

static int compare_numbers(const void *left, const void *right) {
    const int64_t *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

HistoryPicks store_pick_history(Store *store, const MatchFilter *filter, HistoryRange range) {
    static bool (*const WAYS[])(Query *, const MatchFilter *) = {
        pick_by_player, pick_by_tournament, pick_by_time, pick_by_settings, NULL};
    if (!match_filter_takes_finished(filter))
        return (HistoryPicks){memory_new(0)};
    int64_t most = MIN((range.last - range.after) / 2, MOST_PICKS);
    for (int way = 0; WAYS[way] && range.last - range.after > SHORT_WALK; way++) {
        Query query = {0};
        query_add(&query,
                  range.by_change
                      ? "SELECT (SELECT number FROM changes c WHERE c.match_pk = picked.pk) FROM ("
                      : "SELECT seq FROM (");
        if (!WAYS[way](&query, filter))
            continue;
        query_add_value(&query, " LIMIT ", INT(most));
        query_add(&query, ") AS picked");
        HistoryPicks picks = {memory_resize(NULL, (size_t)most * sizeof(int64_t))};
        int64_t found = 0;
        for (SqlRows rows = query_run(store, &query); sql_next(&rows); found++) {
            int64_t number = picks.numbers[picks.count] = sql_integer(&rows);
            picks.count += number > range.after && number <= range.last;
        }
        /* After damage, a walk still gives what comes before it. */
        if (!store_forgive_damage(store) && found < most) {
            qsort(picks.numbers, picks.count, sizeof *picks.numbers, compare_numbers);
            return (HistoryPicks){memory_resize(picks.numbers, picks.count * sizeof(int64_t)),
                                  picks.count};
        }
        free(picks.numbers);
    }
    return (HistoryPicks){0};
}
