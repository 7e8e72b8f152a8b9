#include "server/features/computer/verdicts.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "common/memory.h"
#include "rules/match.h"

enum { LOST = 0, WON = VERDICT_SCALE };

static bool is_proven(int value) {
    return value == LOST || value == WON;
}

int verdict_scale(double value) {
    int scaled = (int)lround(value * VERDICT_SCALE);
    return value == 0 || value == 1 ? scaled : MIN(MAX(scaled, LOST + 1), WON - 1);
}

double verdict_value_played(const SearchedMove *move) {
    const EngineAnalysis *analysis = &move->analysis;
    int place = 0;
    while (place < analysis->count - 1 && analysis->candidates[place].move != move->played)
        place++;
    return analysis->candidates[place].value;
}

/* `reply` is the verdict on the next move, or NULL. A move as good as the best is the best. */
static Verdict judge(const Game *game, const SearchedMove *move, const Verdict *reply) {
    int value = reply && is_proven(reply->best_value) ? WON - reply->best_value
                                                      : verdict_scale(verdict_value_played(move));
    Verdict verdict = {value, value};
    GameMove best = move->played;
    for (int i = 0; i < move->analysis.count; i++) {
        const EngineCandidate *other = &move->analysis.candidates[i];
        if (other->move != move->played && verdict_scale(other->value) > verdict.best_value) {
            best = other->move;
            verdict.best_value = verdict_scale(other->value);
        }
    }
    game->format_move(best, verdict.best_move);
    return verdict;
}

Review verdicts_judge(const Game *game, const SearchedMove *moves, int count) {
    Review review = {memory_new((size_t)count * sizeof(Verdict)), count};
    for (int ply = count - 1; ply >= 0; ply--)
        review.items[ply] =
            judge(game, &moves[ply], ply + 1 < count ? &review.items[ply + 1] : NULL);
    return review;
}

/* Only a review that an earlier release has stored still needs this. */
static bool carry_backwards(Review *review) {
    for (int ply = review->count - 2; ply >= 0; ply--) {
        Verdict *verdict = &review->items[ply];
        int reply = review->items[ply + 1].best_value;
        if (reply == LOST) {
            verdict->value = verdict->best_value = WON;
        } else if (reply == WON && verdict->value != LOST) {
            if (verdict->value == verdict->best_value)
                return false;
            verdict->value = LOST;
        }
    }
    return true;
}

static void carry_forwards(Review *review) {
    for (int ply = 1; ply < review->count; ply++) {
        Verdict *verdict = &review->items[ply];
        int last = review->items[ply - 1].value;
        if (last == WON) {
            verdict->value = verdict->best_value = LOST;
        } else if (last == LOST && verdict->best_value != WON) {
            /* Some move wins, but the search has not seen which. So the move that was played is
             * blamed for no more than the search held against it, and is not said to be proven. */
            if (verdict->value != LOST)
                verdict->value = MIN(verdict->value + WON - verdict->best_value, WON - 1);
            verdict->best_value = WON;
        }
    }
}

bool verdicts_carry_proofs(Review *review, const char *moves) {
    if (!carry_backwards(review))
        return false;
    carry_forwards(review);
    char move[GAME_MOVE_TEXT_SIZE] = "";
    for (int ply = 0; ply < review->count && match_next_move_text(&moves, move); ply++)
        if (review->items[ply].value == review->items[ply].best_value)
            memcpy(review->items[ply].best_move, move, sizeof move);
    return true;
}
