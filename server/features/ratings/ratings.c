#include "server/features/ratings/ratings.h"

#include "db/work.h"
#include "server/features/ratings/store.h"
#include "server/site/commit/due.h"

enum { MATCHES_AT_ONCE = 2048 };

void ratings_apply_rule(RatingRule rule, const Match *match, Rating ratings[2]) {
    if (rule >= RATING_BOUNDED)
        rating_apply(match, ratings);
    else
        rating_apply_unbounded(match, ratings);
}

/* In blocks, since libpq holds all of a query's rows in memory. */
void ratings_walk_matches(Store *store, const Game *game, int64_t after_seq, HistoryVisitor visit,
                          void *context) {
    MatchFilter rated = {game, .rated = FILTER_YES, .since_at = INT64_MIN, .until_at = INT64_MAX};
    int64_t last_seq = store_last_match_seq(store);
    for (int64_t seq = after_seq; seq < last_seq; seq += MATCHES_AT_ONCE)
        store_walk_history(store, &rated, seq, seq + MATCHES_AT_ONCE, visit, context);
}

/* From the ratings before the match, by side, to those after it. */
static void move_ratings(Store *store, MatchRecord *record, RatingRule rule, Rating ratings[2]) {
    const double before[] = {ratings[SIDE_X].rating, ratings[SIDE_O].rating};
    ratings_apply_rule(rule, &record->match, ratings);
    record->rating_rule = rule;
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        record->rating_changes[side] = ratings[side].rating - before[side];
    store_add_rating_points(store, record, ratings);
}

static void save(Txn *txn, PlayerKey player, const Game *game, DatedRating dated) {
    int64_t unsettles_at = store_save_rating(txn->store, player, game, dated);
    if (unsettles_at)
        txn_expect_timer(txn, TIMER_BY_DATE, unsettles_at);
}

void ratings_count_result(Txn *txn, MatchRecord *record) {
    const Match *match = &record->match;
    if (match->status != MATCH_FINISHED || !record->rated || !rating_counts(match))
        return;
    Rating ratings[2];
    for (const Seat *seat = match->seats; seat < match->seats + 2; seat++)
        ratings[seat->side] = rating_at(store_load_rating(txn->store, seat->player, match->game),
                                        record->finished_at);
    move_ratings(txn->store, record, RATING_BOUNDED, ratings);
    for (const Seat *seat = match->seats; seat < match->seats + 2; seat++)
        save(txn, seat->player, match->game,
             (DatedRating){ratings[seat->side], record->finished_at});
}

void ratings_rank_again(Txn *txn, PlayerKey player) {
    for (int i = 0; i < game_count(); i++) {
        DatedRating dated = store_load_rating(txn->store, player, game_at(i));
        if (dated.at)
            save(txn, player, game_at(i), dated);
    }
}

static void unsettle(Txn *txn, const Due *due) {
    store_unsettle_ratings(txn->store, due->subject, txn->sure_at);
}

int64_t ratings_run_idling(Txn *txn) {
    static const Schedule IDLING = {"the list of idle ratings", "the idle rating of player",
                                    store_list_unsettling, unsettle};
    return due_run(txn, &IDLING, txn->sure_at);
}

/* It keeps its value, and only gains the date of its last match. That is written once, at the end,
 * since in one transaction PostgreSQL gets slower with each rewrite of the same row. */
static void date_old_rating(Store *store, PlayerKey player, const Game *game) {
    RatingPoint last;
    if (store_list_rating_points(store, player, game, INT64_MAX, 1, &last))
        store_save_rating(
            store, player, game,
            (DatedRating){store_load_rating(store, player, game).rating, last.dated.at});
}

static bool note_old_match(void *store, const MatchRecord *record, const MoveTiming *timings) {
    (void)timings;
    if (!record || record->rating_rule || record->match.seat_count != 2 ||
        !rating_counts(&record->match))
        return true;
    MatchRecord noted = *record;
    const Game *game = record->match.game;
    Rating ratings[2] = {RATING_NEW, RATING_NEW};
    for (const Seat *seat = record->match.seats; seat < record->match.seats + 2; seat++) {
        RatingPoint last;
        if (store_list_rating_points(store, seat->player, game, record->seq, 1, &last))
            ratings[seat->side] = last.dated.rating;
    }
    move_ratings(store, &noted, RATING_WITHOUT_IDLING, ratings);
    return true;
}

/* Migration 009 asks for this by a row of work. The release of format 9 did that work in slices,
 * and may have been stopped part of the way; the row then says how far it got. */
void ratings_work_out_pasts(Store *store) {
    Work work;
    if (!store_load_work(store, WORK_RATING_HISTORY, 0, &work))
        return;
    ratings_walk_matches(store, NULL, work.cursor, note_old_match, store);
    for (PlayerKey player = 0; (player = store_next_rated_player(store, player));)
        for (int i = 0; i < game_count(); i++)
            date_old_rating(store, player, game_at(i));
    store_remove_work(store, &work);
}
