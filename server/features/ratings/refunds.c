#include "server/features/ratings/refunds.h"

#include "db/columns.h"
#include "db/history.h"

static const Column REFUND_COLUMNS[] = {
    {"pk", MEMBER(Refund, key), KEY},
    {"player", MEMBER(Refund, player)},
    {"game", COLUMN_TEXT, .value = "$1"},
    {"after_seq", MEMBER(Refund, after_seq)},
    {"match_pk", .value = "$2"},
    GROUP(Refund, rating, RATING_GROUP),
    {"m.id", MEMBER(Refund, match), COMPUTED},
    {"m.seq", MEMBER(Refund, match_seq), COMPUTED},
    {"m.annulled_at", MEMBER(Refund, annulled_at), COMPUTED},
    {"CASE s.side WHEN 0 THEN m.x_rating_change WHEN 1 THEN m.o_rating_change END",
     MEMBER(Refund, change), COMPUTED},
    {0},
};
const Table REFUNDS = {"refunds", REFUND_COLUMNS, .alias = "r"};

static void give_to_seat(Store *store, const MatchRecord *record, const Seat *seat) {
    const Game *game = record->match.game;
    double change = record->rating_changes[seat->side];
    if (!rating_can_refund(change))
        return;
    DatedRating dated = store_load_rating(store, seat->player, game);
    dated.rating = rating_refunded(dated.rating, change);
    store_save_refunded_rating(store, seat->player, game, dated.rating);
    Refund refund = {sql_scalar(store, "SELECT max(pk) FROM refunds", NO_ARGS, 0) + 1,
                     store_last_match_seq(store), seat->player,
                     rating_at(dated, record->annulment.at)};
    rows_write(store, &REFUNDS, "{insert}", &refund, ARGS(TEXT(game->word.id), INT(record->key)));
}

void refunds_give(Store *store, const MatchRecord *record) {
    for (int i = 0; record->rating_rule && i < record->match.seat_count; i++)
        give_to_seat(store, record, &record->match.seats[i]);
}

/* One that names no match, or a player who was not in it, has a change of 0. */
Refunds refunds_list(Store *store, const Game *game, int64_t after_key, int limit) {
    Refunds refunds = {0};
    ROWS_COLLECT(rows_query(store, &REFUNDS,
                            "SELECT {columns} FROM (SELECT * FROM refunds WHERE pk > $1"
                            " AND game = $2 ORDER BY pk LIMIT $3) r"
                            " LEFT JOIN matches m ON m.pk = r.match_pk AND m.game = r.game"
                            " LEFT JOIN seats s ON s.match_pk = r.match_pk AND s.player = r.player"
                            " ORDER BY r.pk",
                            ARGS(INT(after_key), TEXT(game->word.id), INT(limit))),
                 &refunds);
    return refunds;
}

/* Each refund that is owed counts 1, and each that was given -1, so that they cancel out. */
const char *const REFUND_CHECKS[] = {
    "WITH ledger AS (SELECT m.pk AS match_pk, s.player, 1 AS owed"
    "  FROM matches m JOIN seats s ON s.match_pk = m.pk WHERE m.annulled_at > 0"
    "  AND abs(CASE s.side WHEN {SIDE_X} THEN x_rating_change ELSE o_rating_change END) > 0"
    "  AND abs(CASE s.side WHEN {SIDE_X} THEN x_rating_change ELSE o_rating_change END)"
    "  <= {RATING_LARGEST_CHANGE}"
    "  UNION ALL SELECT match_pk, player, -1 FROM refunds)"
    " SELECT 'match ' || coalesce((SELECT id FROM matches WHERE pk = match_pk), '?') || ': a "
    "refund '"
    " || CASE WHEN sum(owed) > 0 THEN 'is missing' ELSE 'was given that was not owed' END"
    " FROM ledger GROUP BY match_pk, player HAVING sum(owed) <> 0",
    NULL};
