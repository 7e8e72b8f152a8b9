#include "server/features/computer/store.h"

#include <stdlib.h>

#include "common/buffer.h"
#include "db/columns.h"

static bool read_value(const char **text, int *value) {
    int64_t number;
    bool is_read = columns_read_number(text, ',', &number);
    *value = (int)number;
    return is_read && number >= 0 && number <= VERDICT_SCALE;
}

Review store_load_review(Store *store, int64_t match) {
    Review review = {0};
    SqlRows rows =
        sql_query(store, "SELECT verdicts FROM reviews WHERE match_pk = $1", ARGS(INT(match)));
    if (!sql_next(&rows))
        return review;
    review.items = memory_new(sizeof(Verdict));
    Verdict verdict;
    for (const char *text = sql_text(&rows); read_value(&text, &verdict.value) &&
                                             read_value(&text, &verdict.best_value) &&
                                             match_next_move_text(&text, verdict.best_move);)
        *LIST_ADD(&review) = verdict;
    sql_finish(&rows);
    return review;
}

int64_t store_next_reviewed(Store *store, int64_t after) {
    return sql_scalar(store, "SELECT min(match_pk) FROM reviews WHERE match_pk > $1",
                      ARGS(INT(after)), 0);
}

void store_save_review(Store *store, int64_t match, const Review *review) {
    Buffer text = {0};
    buffer_text(&text, "");
    for (const Verdict *verdict = review->items; verdict < review->items + review->count; verdict++)
        buffer_format(&text, "%d,%d,%s ", verdict->value, verdict->best_value, verdict->best_move);
    sql_write(
        store,
        "INSERT INTO reviews VALUES ($1, $2) ON CONFLICT (match_pk) DO UPDATE SET verdicts = $2",
        ARGS(INT(match), TEXT(text.data)));
    buffer_free(&text);
}

static const Column SERIOUS_COLUMNS[] = {
    {"id", MEMBER(SeriousMatch, id)},           {"game", MEMBER(SeriousMatch, game)},
    {"options", MEMBER(SeriousMatch, options)}, GROUP(SeriousMatch, clock, CLOCK_GROUP),
    {"moves", MEMBER(SeriousMatch, moves)},     {0},
};
static const Table SERIOUS_MATCHES = {.columns = SERIOUS_COLUMNS, .alias = "m"};

/* One range of seats_listed. It passes over casual matches, of which a player's allowance is small.
 */
SeriousMatches store_list_serious_matches(Store *store, PlayerKey player, const Game *game,
                                          size_t limit) {
    SeriousMatches matches = {0};
    ROWS_COLLECT(rows_query(store, &SERIOUS_MATCHES,
                            "SELECT {columns} FROM seats s" THEN_JOIN "matches m"
                            " WHERE m.pk = s.match_pk AND s.player = $1 AND s.taken = 1"
                            " AND s.status = {MATCH_ACTIVE} AND s.game = $2"
                            " AND s.rated + s.tournament > 0 AND m.is_hosted = 0"
                            " ORDER BY s.rated, s.created_at LIMIT $3",
                            ARGS(INT(player), TEXT(game->word.id), INT((int64_t)limit))),
                 &matches);
    return matches;
}

void serious_matches_free(SeriousMatches *matches) {
    for (size_t i = 0; i < matches->count; i++)
        free(matches->items[i].moves);
    free(matches->items);
}

const Schema COMPUTER_SCHEMA = {
    .tables = TABLES(&(Table){"reviews", COLUMNS({"match_pk"}, {"verdicts", COLUMN_TEXT})}),
    .withheld = WITHHELD({"reviews", "the computer's opinion of a match, for anybody"}),
};
