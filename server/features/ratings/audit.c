/* Ratings, worked out again from the rated matches in the order in which they finished. */
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"
#include "db/players.h"
#include "server/features/ratings/ranks.h"
#include "server/features/ratings/ratings.h"
#include "server/features/ratings/store.h"
#include "server/site/audit/audit.h"

/* Another machine's maths library may differ in the last digits. */
static const double TOLERANCE = 1e-4;

typedef struct {
    Audit *audit;
    DatedRating *by_player;
    RatingRule newest_rule; /* of the matches so far */
} Replay;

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
    if ((fabs(stored.rating - replayed.rating) > TOLERANCE ||
         fabs(stored.deviation - replayed.deviation) > TOLERANCE ||
         fabs(stored.volatility - replayed.volatility) > TOLERANCE / 100) &&
        store_load_player(audit->store, key, &player))
        audit_report(audit,
                     "the %s rating of %s is %.2f/%.2f/%.6f, but the matches give %.2f/%.2f/%.6f",
                     game->word.id, player.person.name, stored.rating, stored.deviation,
                     stored.volatility, replayed.rating, replayed.deviation, replayed.volatility);
}

void ratings_audit(Audit *audit) {
    PlayerKey player_limit = store_next_player_key(audit->store);
    Replay replay = {audit, memory_new((size_t)player_limit * sizeof(DatedRating))};
    for (int i = 0; i < game_count(); i++) {
        for (PlayerKey key = 0; key < player_limit; key++)
            replay.by_player[key] = (DatedRating){RATING_NEW};
        replay.newest_rule = RATING_UNMOVED;
        ratings_walk_matches(audit->store, game_at(i), 0, replay_match, &replay);
        for (PlayerKey key = 1; key < player_limit; key++)
            compare(audit, game_at(i), key, replay.by_player[key].rating);
        if (!ranks_are_right(audit->store, game_at(i)))
            audit_report(audit, "the ranks in %s do not agree with its leaderboard",
                         game_at(i)->word.id);
    }
    free(replay.by_player);
}
