/* A review agrees with itself, whichever proofs its searches happened to find. */
#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "rules/options.h"
#include "rules/random.h"
#include "server/features/computer/verdicts.h"
#include "tests/site/fixture.h"

TestSuite(verdicts, .timeout = SITE_TIMEOUT_S);

enum { PLIES = 12, MOST_CHOICES = 4, SEEDS = 20000, WON = VERDICT_SCALE };

/* A made-up match in which the truth is known. A move is its place among the choices. */
typedef struct {
    const Game *game;
    double truth[PLIES][MOST_CHOICES]; /* 0, 0.5 or 1 */
    double best[PLIES];
    SearchedMove searched[PLIES];
    char played[PLIES][GAME_MOVE_TEXT_SIZE];
    Buffer moves;
} Story;

static double guess_or_prove(Random *random, double truth) {
    bool proves = truth != 0.5 && random_below(random, 3) == 0;
    return proves ? truth : (1 + random_below(random, 99)) / 100.0;
}

static void make_up(Story *story, uint64_t seed) {
    Random random = {seed};
    *story = (Story){game_at(0)};
    double best = random_below(&random, 3) / 2.0;
    for (int ply = 0; ply < PLIES; ply++) {
        SearchedMove *move = &story->searched[ply];
        int count = move->analysis.count = 1 + (int)random_below(&random, MOST_CHOICES);
        for (int i = 0; i < count; i++) {
            double truth = i ? random_below(&random, (uint32_t)(2 * best) + 1) / 2.0 : best;
            story->truth[ply][i] = truth;
            move->analysis.candidates[i] =
                (EngineCandidate){(GameMove)i, guess_or_prove(&random, truth)};
        }
        story->best[ply] = best;
        move->played = (GameMove)random_below(&random, (uint32_t)count);
        best = 1 - story->truth[ply][move->played];
        story->game->format_move(move->played, story->played[ply]);
        buffer_format(&story->moves, "%s ", story->played[ply]);
    }
}

static bool is_proven(int value) {
    return value == 0 || value == WON;
}

static bool is_sound(const Story *story, const Review *review, int ply) {
    const Verdict *verdict = &review->items[ply];
    const SearchedMove *move = &story->searched[ply];
    int searched = verdict_scale(verdict_value_played(move));
    bool claims_only_the_truth =
        (!is_proven(verdict->value) || verdict->value == story->truth[ply][move->played] * WON) &&
        (!is_proven(verdict->best_value) || verdict->best_value == story->best[ply] * WON);
    bool keeps_its_proof = !is_proven(searched) || verdict->value == searched;
    int reply = ply + 1 < PLIES ? review->items[ply + 1].best_value : WON - verdict->value;
    bool agrees_with_the_next =
        (!is_proven(verdict->value) && !is_proven(reply)) || verdict->value == WON - reply;
    /* The one gap that it may have is that between a sure win and the best guess at it. */
    bool names_its_best = strcmp(verdict->best_move, story->played[ply]) == 0
                              ? verdict->value >= verdict->best_value - (verdict->best_value == WON)
                              : verdict->value < verdict->best_value;
    return claims_only_the_truth && keeps_its_proof && agrees_with_the_next && names_its_best &&
           verdict->value <= verdict->best_value;
}

/* Frees both. Returns the first ply that is wrong, or PLIES. */
static int first_fault(Story *story, Review *review) {
    int ply = 0;
    while (ply < PLIES && is_sound(story, review, ply))
        ply++;
    free(review->items);
    buffer_free(&story->moves);
    return ply;
}

Test(verdicts, carry_every_proof_and_invent_none) {
    static Story story;
    for (int seed = 0; seed < SEEDS; seed++) {
        make_up(&story, (uint64_t)seed);
        Review review = verdicts_judge(story.game, story.searched, PLIES);
        bool is_whole = verdicts_carry_proofs(&review, story.moves.data);
        int ply = first_fault(&story, &review);
        if (!is_whole || ply < PLIES)
            cr_assert_fail("seed %d, ply %d", seed, ply);
    }
}

/* Earlier releases judged each move alone. */
Test(verdicts, that_were_stored_are_mended_or_else_given_up) {
    static Story story;
    int mended = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        make_up(&story, (uint64_t)seed);
        Review review = {calloc(PLIES, sizeof(Verdict)), PLIES};
        for (int ply = 0; ply < PLIES; ply++) {
            Review alone = verdicts_judge(story.game, &story.searched[ply], 1);
            review.items[ply] = alone.items[0];
            free(alone.items);
        }
        bool is_mended = verdicts_carry_proofs(&review, story.moves.data);
        int ply = first_fault(&story, &review);
        if (is_mended && ply < PLIES)
            cr_assert_fail("seed %d, ply %d", seed, ply);
        mended += is_mended;
    }
    cr_assert(mended > SEEDS / 10 && mended < SEEDS, "%d were mended", mended);
}
