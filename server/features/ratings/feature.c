/* Ratings: Glicko-2, one for each player in each game, with their pasts and the leaderboard.
 *
 * Ratings move in the transaction that ends a rated match; rules/rating.h says which matches count,
 * and when a winner gains nothing. A correction leaves them alone, since every later change rests
 * on them. An annulment gives them back (refunds.h). A rating also grows less certain while its
 * player is away. That is worked out from its date whenever it is read, and so costs no writes, but
 * for one timer that takes it off the settled part of the leaderboard.
 *
 * The rules of rating have changed between releases. Each match stores the rule that it was rated
 * by, so that the audit can work every rating out again from the start. */
#include "server/site/feature.h"
#include "server/features/ratings/openapi.h"
#include "server/features/ratings/ranks.h"
#include "server/features/ratings/ratings.h"
#include "server/features/ratings/refunds.h"
#include "server/features/ratings/view.h"

static void count_result(Txn *txn, const Event *event) {
    ratings_count_result(txn, &event->match->record);
}

static void refund_if_annulled(Txn *txn, const Event *event) {
    if (event->is_annulment)
        refunds_give(txn->store, &event->match->record);
}

static void rank_again(Txn *txn, const Event *event) {
    ratings_rank_again(txn, event->player);
}

static void show_score(Buffer *out, Store *store, PlayerKey player, const Game *game,
                       int64_t now_at) {
    rating_emit(out, rating_at(store_load_rating(store, player, game), now_at));
}

/* clang-format off */
#define RATING_SHOWN {"game"}, {"rating", AS_REAL}, {"deviation", AS_REAL}, {"volatility", AS_REAL}
#define OF_POINT " FROM matches WHERE " SET_AND_IS("seq") "s.seq)"

static const Share SHARED[] = {
    {"ratings", "ratings s WHERE player = $1", BY({"game", true}),
     SHOWN(RATING_SHOWN, {"rated_at", AS_TIME})},
    {"rating_history", "rating_points s WHERE player = $1", BY({"game", true}, {"s.seq"}),
     SHOWN(RATING_SHOWN, {"match", AS_TEXT, "(SELECT id" OF_POINT},
           {"at", AS_TIME, "(SELECT finished_at" OF_POINT})},
    {"rating_refunds", "refunds s WHERE player = $1", BY({"game", true}, {"after_seq"}, {"s.pk"}),
     SHOWN(RATING_SHOWN, MATCH_SHOWN("s.match_pk"))},
    {0},
};
/* clang-format on */

static const Schema RATINGS_SCHEMA = {
    .tables = TABLES(&RATINGS, &RATING_POINTS, &RATING_BANDS, &REFUNDS),
    .constants = CONSTANTS(CONSTANT(RATING_LARGEST_CHANGE)),
    .checks = REFUND_CHECKS,
    .steps = (const MigrationStep[]){{10, ratings_work_out_pasts}, {26, ranks_count_afresh}, {0}},
    .shares = SHARED,
    .withheld = WITHHELD({"rating_bands", "counts of all players"}),
};

const Feature RATINGS_FEATURE = {
    "ratings",
    .routes = RATINGS_ROUTES,
    .schema = &RATINGS_SCHEMA,
    .audit = ratings_audit,
    .run_dates = ratings_run_idling,
    .show_score = show_score,
    .on =
        {
            [EVENT_PLAYER_RENAMED] = nothing,
            [EVENT_PASSWORD_CHANGED] = nothing,
            [EVENT_PLAYER_RECOVERED] = nothing,
            [EVENT_TOKEN_ENDED] = nothing,
            [EVENT_PLAYER_SUSPENDED] = rank_again,
            [EVENT_PLAYER_REMOVED] = rank_again,
            [EVENT_PLAYER_BLOCKED] = nothing,
            [EVENT_MATCH_MADE] = nothing,
            [EVENT_MATCH_FILLED] = nothing,
            [EVENT_TURN_BEGAN] = nothing,
            [EVENT_DRAW_OFFERED] = nothing,
            [EVENT_MATCH_ENDED] = count_result,
            [EVENT_MATCH_REVISED] = refund_if_annulled,
            [EVENT_TEXT_ERASED] = nothing,
            [EVENT_TOURNAMENT_INVITED] = nothing,
            [EVENT_ENTRY_CHANGED] = nothing,
            [EVENT_ROUND_SCHEDULED] = nothing,
            [EVENT_ROUND_BEGAN] = nothing,
            [EVENT_TOURNAMENT_ENDED] = nothing,
            [EVENT_TOURNAMENT_REVISED] = nothing,
            [EVENT_TITLE_CHANGED] = nothing,
            [EVENT_SITE_RETURNED] = nothing,
            [EVENT_SITE_RESTORED] = nothing,
        },
};
