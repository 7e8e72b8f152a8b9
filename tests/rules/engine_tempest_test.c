/* Tempest's two estimates. */
#include <criterion/criterion.h>
#include <stdlib.h>

#include "rules/engine/deepening.h"
#include "rules/engine/tempest/search.h"
#include "rules/random.h"
#include "tests/rules/table.h"

static TempestMemory memory, other;

static bool play_at_random(TempestPosition *position, Random *random) {
    GameMove moves[TEMPEST_MAX_MOVES] = {0};
    tempest_play(position, moves[random_below(random, tempest_list_moves(position, moves))]);
    return !tempest_is_over(position);
}

static TempestPosition start(const char *options) {
    Table table = table_start("tempest", options);
    return tempest_load(&table.state);
}

static int clear_of_proofs(const TempestPosition *position) {
    int score = tempest_network_score(&memory.network, position);
    cr_assert_lt(abs(score), DEEPENING_PROVEN / 2);
    return score;
}

Test(engine_tempest, the_network_is_the_same_on_any_processor_and_never_claims_a_proof) {
    tempest_search_init(&memory, TEMPEST_WEIGHTS);
    other.network = memory.network;
    other.network.uses_avx2 = false;
    for (uint64_t seed = 0; seed < 40; seed++) {
        TempestPosition position = start(
            seed % 2 ? TABLE_LAYOUT_A : TABLE_LAYOUT_A " points=30 effects=mirror:fate,veil:blank");
        for (Random random = {seed}; play_at_random(&position, &random);)
            cr_assert_eq(clear_of_proofs(&position),
                         tempest_network_score(&other.network, &position));
    }
}

Test(engine_tempest, a_further_point_is_worth_having_at_any_lead) {
    tempest_search_init(&memory, TEMPEST_WEIGHTS);
    TempestPosition position = start(TABLE_LAYOUT_A " points=30");
    for (Random random = {1}; position.ply < 10;)
        play_at_random(&position, &random);
    position.score[SIDE_O] = 15;
    for (int points = 1; points < 30; points++) {
        position.score[SIDE_X] = (uint8_t)(points - 1);
        int before = clear_of_proofs(&position);
        position.score[SIDE_X]++;
        cr_assert_gt(clear_of_proofs(&position), before, "at %d points", points);
    }
}

static EngineAnalysis search(TempestMemory *with, const TempestPosition *position, int depth,
                             bool is_plain) {
    GameState state;
    EngineAnalysis analysis;
    tempest_store(&state, position);
    SearchLimits limits = {.max_depth = depth, .value_all = true, .is_plain = is_plain};
    TEMPEST_SEARCHER.search(with, &state, &limits, &analysis);
    return analysis;
}

Test(engine_tempest, a_plain_level_learns_nothing_from_the_networks_search) {
    TempestPosition position = start(TABLE_LAYOUT_A);
    search(&memory, &position, 8, false);
    EngineAnalysis after = search(&memory, &position, 4, true),
                   fresh = search(&other, &position, 4, true);
    cr_assert_eq(after.nodes, fresh.nodes);
    for (int i = 0; i < fresh.count; i++)
        cr_assert_eq(after.candidates[i].value, fresh.candidates[i].value);
}
