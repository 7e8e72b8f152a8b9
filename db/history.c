#include "db/history.h"

#include <string.h>

#include "db/match_row.h"
#include "db/matches.h"
#include "db/query.h"

int64_t store_last_match_seq(Store *store) {
    return sql_scalar(store, "SELECT max(seq) FROM matches WHERE seq > 0", NO_ARGS, 0);
}

static bool can_pass(const MatchFilter *filter) {
    return (!filter->statuses || filter->statuses & 1U << MATCH_FINISHED) && !filter->invited &&
           filter->open != FILTER_YES;
}

static void build_query(Query *query, const MatchFilter *filter, int64_t after_seq,
                        int64_t last_seq) {
    /* `seq > 0` admits the partial index. SQLite seeks to the first lower bound that it reads, so
     * that one must come second, or each block would walk the index from its start. */
    query_add_value(query, SELECT_MATCH " AND seq > ", INT(after_seq));
    query_add_value(query, " AND seq > 0 AND seq <= ", INT(last_seq));
    query_add_value(query, " AND m.finished_at >= ", INT(filter->since_at));
    query_add_value(query, " AND m.finished_at < ", INT(filter->until_at));
    if (filter->game)
        query_add_value(query, " AND m.game = ", TEXT(filter->game->word.id));
    if (filter->rated)
        query_add_value(query, " AND m.rated = ", INT(filter->rated == FILTER_YES));
    if (filter->tournament)
        query_add_value(query, " AND m.tournament = ", INT(filter->tournament));
    if (filter->player)
        query_require_player(query, filter->player);
    query_add(query, " ORDER BY seq");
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

int64_t store_walk_history(Store *store, const MatchFilter *filter, int64_t after_seq,
                           int64_t last_seq,
                           bool (*visit)(void *context, const MatchRecord *record), void *context) {
    if (!can_pass(filter))
        return last_seq;
    Query query = {0};
    build_query(&query, filter, after_seq, last_seq);
    SqlRows rows = query_run(store, &query);
    while (sql_next(&rows)) {
        MatchRecord record;
        bool sound = match_row_read(&rows, &record) && count_moves(&record);
        bool go_on = visit(context, sound ? &record : NULL);
        match_record_free(&record);
        if (!go_on) {
            sql_finish(&rows);
            return record.seq;
        }
    }
    return last_seq;
}
