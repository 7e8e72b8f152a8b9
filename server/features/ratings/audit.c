/* Ratings, worked out again from the rated matches in the order in which they finished, with
 * each refund in its place among them. */
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "db/columns.h"
#include "db/players.h"
#include "server/features/ratings/ranks.h"
#include "server/features/ratings/ratings.h"
#include "server/features/ratings/refunds.h"
#include "server/features/ratings/store.h"
#include "server/site/audit/audit.h"

/* Another machine's maths library may differ in the last digits. */
static const double TOLERANCE = 1e-4;

enum { REFUNDS_AT_ONCE = 2048 };

typedef struct {
    Audit *audit;
    PlayerKey player_limit;
    DatedRating *by_player;

    const Game *game;
    RatingRule newest_rule; /* of the matches so far */
    int64_t last_seq;       /* likewise */
    Refunds refunds;        /* a block of them, which is empty once there are no more */
    size_t next_refund;
} Replay;

static bool are_close(Rating one, Rating other) {
    return !(fabs(one.rating - other.rating) > TOLERANCE ||
             fabs(one.deviation - other.deviation) > TOLERANCE ||
             fabs(one.volatility - other.volatility) > TOLERANCE / 100);
}

static void load_refunds(Replay *replay, int64_t after_key) {
    free(replay->refunds.items);
    replay->refunds = refunds_list(replay->audit->store, replay->game, after_key, REFUNDS_AT_ONCE);
    replay->next_refund = 0;
}

/* Returns whether the refund is in its place, and has stored the rating that it gives. That the
 * right ones exist, once each, is for REFUND_CHECKS. */
static bool refund_again(Replay *replay, const Refund *refund) {
    if (refund->player < 1 || refund->player >= replay->player_limit ||
        !rating_can_refund(refund->change))
        return false;
    DatedRating *dated = &replay->by_player[refund->player];
    dated->rating = rating_refunded(columns_finite_rating(dated->rating), refund->change);
    return refund->after_seq >= MAX(refund->match_seq, replay->last_seq) &&
           are_close(refund->rating, rating_at(*dated, refund->annulled_at));
}

/* Those that were given before the result with this `seq`. */
static void replay_refunds(Replay *replay, int64_t seq) {
    while (replay->refunds.count && replay->refunds.items[replay->next_refund].after_seq < seq) {
        const Refund *refund = &replay->refunds.items[replay->next_refund++];
        if (!refund_again(replay, refund))
            audit_report(replay->audit, "match %s: its refund is not what the matches give",
                         refund->match);
        if (replay->next_refund == replay->refunds.count)
            load_refunds(replay, refund->key);
    }
}

/* Returns whether the match has stored the changes that its rule gives. */
static bool move_again(DatedRating *by_player, const MatchRecord *record) {
    const Seat *seats = record->match.seats, *end = seats + record->match.seat_count;
    Rating ratings[2] = {RATING_NEW, RATING_NEW};
    for (const Seat *seat = seats; seat < end; seat++)
        ratings[seat->side] =
            rating_at(by_player[seat->player],
                      record->rating_rule >= RATING_WITH_IDLING ? record->finished_at : 0);
    bool moved[2], agrees = true;
    ratings_apply_rule(record->rating_rule, &record->match, ratings, moved);
    for (const Seat *seat = seats; seat < end; seat++) {
        DatedRating *dated = &by_player[seat->player];
        Rating after = ratings[seat->side];
        agrees &= fabs(after.rating - dated->rating.rating - record->rating_changes[seat->side]) <=
                  TOLERANCE;
        if (moved[seat->side])
            *dated = (DatedRating){after, record->finished_at};
    }
    return agrees;
}

static bool replay_match(void *context, const MatchRecord *record, const MoveTiming *timings) {
    (void)timings;
    Replay *replay = context;
    if (!record)
        return true; /* damage has been reported already */
    replay_refunds(replay, record->seq);
    replay->last_seq = record->seq;
    /* A match that moved nothing stores no rule. It had the newest so far, or a newer one, and
     * whatever counts under one rule counts under those that follow. */
    bool has_rule = record->rating_rule != RATING_UNMOVED;
    replay->newest_rule = MAX(replay->newest_rule, record->rating_rule);
    bool counts =
        ratings_rule_counts(has_rule ? record->rating_rule : replay->newest_rule, &record->match);
    bool agrees = counts ? move_again(replay->by_player, record) && has_rule : !has_rule;
    if (!agrees)
        audit_report(replay->audit, "match %s: its change of ratings is not what the matches give",
                     record->id);
    return true;
}

static void compare(Audit *audit, const Game *game, PlayerKey key, Rating replayed) {
    Rating stored = store_load_rating(audit->store, key, game).rating;
    PlayerRecord player;
    if (!are_close(stored, replayed) && store_load_player(audit->store, key, &player))
        audit_report(audit,
                     "the %s rating of %s is %.2f/%.2f/%.6f, but the matches give %.2f/%.2f/%.6f",
                     game->word.id, player.person.name, stored.rating, stored.deviation,
                     stored.volatility, replayed.rating, replayed.deviation, replayed.volatility);
}

void ratings_audit(Audit *audit) {
    PlayerKey player_limit = store_next_player_key(audit->store);
    DatedRating *by_player = memory_new((size_t)player_limit * sizeof *by_player);
    for (int i = 0; i < game_count(); i++) {
        for (PlayerKey key = 0; key < player_limit; key++)
            by_player[key] = (DatedRating){RATING_NEW};
        Replay replay = {audit, player_limit, by_player, game_at(i)};
        load_refunds(&replay, 0);
        ratings_walk_matches(audit->store, game_at(i), 0, replay_match, &replay);
        replay_refunds(&replay, INT64_MAX);
        free(replay.refunds.items);
        for (PlayerKey key = 1; key < player_limit; key++)
            compare(audit, game_at(i), key, by_player[key].rating);
        if (!ranks_are_right(audit->store, game_at(i)))
            audit_report(audit, "the ranks in %s do not agree with its leaderboard",
                         game_at(i)->word.id);
    }
    free(by_player);
}
