#include "server/features/ratings/ratings.h"

#include "db/work.h"
#include "server/features/ratings/store.h"
#include "server/site/commit/due.h"

enum { MATCHES_AT_ONCE = 2048 };

bool ratings_rule_counts(RatingRule rule, const Match *match) {
    return rule >= RATING_GUARDED ? rating_counts_guarded(match) : rating_counts(match);
}

void ratings_apply_rule(RatingRule rule, const Match *match, Rating ratings[2], bool moved[2]) {
    moved[SIDE_X] = moved[SIDE_O] = true;
    if (rule >= RATING_GUARDED)
        rating_apply_guarded(match, ratings, moved);
    else if (rule == RATING_BOUNDED)
        rating_apply(match, ratings);
    else
        rating_apply_unbounded(match, ratings);
}

/* In blocks, since libpq holds all of a query's rows in memory. */
void ratings_walk_matches(Store *store, const Game *game, int64_t after_seq, HistoryVisitor visit,
                          void *context) {
    MatchFilter rated = {game, .rated = FILTER_YES, .since_at = INT64_MIN, .until_at = INT64_MAX};
    HistoryRange left = {.after = after_seq, .last = store_last_match_seq(store)};
    while (left.after < left.last) {
        HistoryRange block = store_history_block(store, left, MATCHES_AT_ONCE);
        store_walk_history(store, &rated, block, visit, context);
        left.after = block.last;
    }
}

/* From the ratings before the match to those after it. A side that is not moved has a change of 0,
 * and no new point in its past. */
static void move_ratings(Store *store, MatchRecord *record, RatingRule rule, Rating ratings[2],
                         bool moved[2]) {
    const Match *match = &record->match;
    const double before[] = {ratings[SIDE_X].rating, ratings[SIDE_O].rating};
    ratings_apply_rule(rule, match, ratings, moved);
    record->rating_rule = rule;
    for (const Seat *seat = match->seats; seat < match->seats + 2; seat++) {
        record->rating_changes[seat->side] = ratings[seat->side].rating - before[seat->side];
        if (moved[seat->side])
            store_add_rating_point(store, seat->player, record, ratings[seat->side]);
    }
    store_save_rating_changes(store, record);
}

static void save(Txn *txn, PlayerKey player, const Game *game, DatedRating dated) {
    int64_t unsettles_at = store_save_rating(txn->store, player, game, dated);
    if (unsettles_at)
        txn_expect_timer(txn, TIMER_BY_DATE, unsettles_at);
}

void ratings_count_result(Txn *txn, MatchRecord *record) {
    const Match *match = &record->match;
    if (!record->rated || !ratings_rule_counts(RATING_GUARDED, match))
        return;
    Rating ratings[2];
    for (const Seat *seat = match->seats; seat < match->seats + 2; seat++)
        ratings[seat->side] = rating_at(store_load_rating(txn->store, seat->player, match->game),
                                        record->finished_at);
    bool moved[2];
    move_ratings(txn->store, record, RATING_GUARDED, ratings, moved);
    for (const Seat *seat = match->seats; seat < match->seats + 2; seat++)
        if (moved[seat->side]) /* the other keeps its date too, and so goes on idling */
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
        !ratings_rule_counts(RATING_WITHOUT_IDLING, &record->match))
        return true;
    MatchRecord noted = *record;
    const Game *game = record->match.game;
    Rating ratings[2] = {RATING_NEW, RATING_NEW};
    for (const Seat *seat = record->match.seats; seat < record->match.seats + 2; seat++) {
        RatingPoint last;
        if (store_list_rating_points(store, seat->player, game, record->seq, 1, &last))
            ratings[seat->side] = last.dated.rating;
    }
    move_ratings(store, &noted, RATING_WITHOUT_IDLING, ratings, (bool[2]){0});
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
