/* The search for Ultimate Tic-Tac-Toe: what it must get right however strong it is. */
#include <criterion/criterion.h>

#include "rules/engine/ultimate/search.h"
#include "rules/random.h"

enum { TIEBREAKS = 2, ENDGAMES = 150, ENDGAME_CELLS = 11, SOLVED_WIN = 100 };

static Search search;

static GameMove random_move(const UltimatePosition *position, Random *random) {
    GameMove moves[ULTIMATE_CELLS] = {0};
    int count = ultimate_list_moves(position, moves);
    return moves[random_below(random, count)];
}

static UltimatePosition start(int tiebreak) {
    return (UltimatePosition){.next_board = ULTIMATE_ANY_BOARD, .tiebreak = tiebreak};
}

static UltimatePosition after(UltimatePosition position, GameMove move) {
    ultimate_play(&position, move);
    return position;
}

static int count_free_cells(const UltimatePosition *position) {
    int count = 0;
    for (unsigned open = GRID_FULL ^ position->closed; open;)
        count += grid_count(ultimate_empty_cells(position, grid_pop(&open)));
    return count;
}

/* The same seed gives the same marks under both tie-breaks. */
static UltimatePosition endgame(uint64_t seed, int tiebreak) {
    Random random = {seed};
    UltimatePosition position = start(tiebreak);
    while (count_free_cells(&position) > ENDGAME_CELLS) {
        ultimate_play(&position, random_move(&position, &random));
        if (position.is_over)
            position = start(tiebreak);
    }
    return position;
}

/* By plain minimax, for the side that moves: 0 for a draw, else SOLVED_WIN less the plies. */
static int solve_move(const UltimatePosition *position, GameMove move) {
    UltimatePosition child = after(*position, move);
    if (child.is_over) {
        Side winner = ultimate_result(&child).winner;
        return winner == SIDE_NONE ? 0 : winner == position->turn ? SOLVED_WIN : -SOLVED_WIN;
    }
    GameMove replies[ULTIMATE_CELLS];
    int best = -SOLVED_WIN;
    for (int i = ultimate_list_moves(&child, replies) - 1; i >= 0 && best < SOLVED_WIN; i--) {
        int score = solve_move(&child, replies[i]);
        best = score > best ? score : best;
    }
    return (best > 0) - (best < 0) - best;
}

static double value_of(int solved) {
    return solved > 0 ? 1 : solved < 0 ? 0 : 0.5;
}

static void expect_legal(const UltimatePosition *position, const EngineAnalysis *analysis,
                         bool value_all) {
    GameMove moves[ULTIMATE_CELLS];
    bool is_left[ULTIMATE_CELLS] = {0};
    int count = ultimate_list_moves(position, moves);
    for (int i = 0; i < count; i++)
        is_left[moves[i]] = true;
    cr_assert_eq(analysis->count, value_all ? count : 1);
    double ceiling = 1;
    for (int i = 0; i < analysis->count; i++) {
        EngineCandidate candidate = analysis->candidates[i];
        cr_assert(candidate.move < ULTIMATE_CELLS && is_left[candidate.move]);
        cr_assert(candidate.value >= 0 && candidate.value <= ceiling);
        is_left[candidate.move] = false;
        ceiling = candidate.value;
    }
}

/* Every search of these tests is checked for legal moves, each once, the best first. */
static EngineAnalysis think(const UltimatePosition *position, SearchLimits limits) {
    GameState state;
    EngineAnalysis analysis;
    ultimate_store(&state, position);
    ULTIMATE_SEARCHER.search(&search, &state, &limits, &analysis);
    expect_legal(position, &analysis, limits.value_all);
    return analysis;
}

static bool always(void *context) {
    (void)context;
    return true;
}

Test(engine_ultimate, plays_whole_games_within_its_nodes) {
    for (int game = 0; game < 8; game++) {
        UltimatePosition position = start(game % TIEBREAKS);
        SearchLimits limits = {.terms.seed = game, .max_nodes = 2000, .value_all = game >= 4};
        while (!position.is_over) {
            EngineAnalysis analysis = think(&position, limits);
            cr_assert_lt(analysis.nodes, 2 * limits.max_nodes);
            ultimate_play(&position, analysis.candidates[0].move);
        }
    }
}

Test(engine_ultimate, stops_at_its_depth) {
    UltimatePosition position = start(ULTIMATE_TIEBREAK_DRAW);
    for (int depth = 1; depth <= 5; depth++)
        cr_assert_eq(think(&position, (SearchLimits){.max_depth = depth}).depth, depth);
}

Test(engine_ultimate, takes_a_win_in_one_with_no_time) {
    int wins = 0;
    for (int seed = 0; seed < ENDGAMES; seed++) {
        UltimatePosition position = endgame(seed, seed % TIEBREAKS);
        GameMove chosen =
            think(&position, (SearchLimits){.terms.time_is_up = always}).candidates[0].move;
        GameMove moves[ULTIMATE_CELLS];
        for (int i = ultimate_list_moves(&position, moves) - 1; i >= 0; i--) {
            UltimatePosition child = after(position, moves[i]);
            if (ultimate_result(&child).winner == position.turn) {
                cr_assert_eq(solve_move(&position, chosen), SOLVED_WIN, "seed %d", seed);
                wins++;
            }
        }
    }
    cr_assert_gt(wins, 0);
}

/* The searches share their memory, so what one tie-break left there must not mislead the other. */
Test(engine_ultimate, solves_endgames_as_minimax_does) {
    for (int i = 0; i < ENDGAMES * TIEBREAKS; i++) {
        UltimatePosition position = endgame(i / TIEBREAKS, i % TIEBREAKS);
        EngineCandidate best = think(&position, (SearchLimits){0}).candidates[0];
        int best_solved = solve_move(&position, best.move);
        cr_assert_eq(best.value, value_of(best_solved), "endgame %d", i);
        EngineAnalysis all = think(&position, (SearchLimits){.value_all = true});
        int ceiling = best_solved;
        for (int rank = 0; rank < all.count; rank++) {
            int solved = solve_move(&position, all.candidates[rank].move);
            cr_assert_eq(all.candidates[rank].value, value_of(solved), "endgame %d", i);
            cr_assert_leq(solved, ceiling, "endgame %d: a quicker win or slower loss", i);
            ceiling = solved;
        }
    }
}

Test(engine_ultimate, claims_no_false_proof_when_cut_short) {
    for (int i = 0; i < ENDGAMES * TIEBREAKS; i++) {
        UltimatePosition position = endgame(ENDGAMES + i / TIEBREAKS, i % TIEBREAKS);
        SearchLimits limits = {.max_nodes = 1 + i, .value_all = i % 3 == 0};
        EngineAnalysis analysis = think(&position, limits);
        for (int rank = 0; rank < analysis.count; rank++) {
            EngineCandidate candidate = analysis.candidates[rank];
            if (candidate.value == 0 || candidate.value == 1)
                cr_assert_eq(candidate.value, value_of(solve_move(&position, candidate.move)));
        }
    }
}

static int fresh_score(Network *network, const UltimatePosition *position) {
    Node node;
    Row sum;
    node_init(&node, &search.lines, position);
    network_sum(network, &node, position->turn, &sum);
    return network_score(network, &sum, &(Change){.viewer = position->turn}, node_focused(&node),
                         network_head(position, &search.lines, position->next_board));
}

/* Plays a random game, carrying a node and its sum along, and compares them with fresh ones. */
static void expect_updates_match(Network *network, Network *reference, int seed) {
    Random random = {seed};
    UltimatePosition position = start(seed % TIEBREAKS);
    int viewer = seed / TIEBREAKS % 2;
    Node node, child, fresh;
    Row sum, fresh_sum;
    node_init(&node, &search.lines, &position);
    network_sum(network, &node, viewer, &sum);
    for (; !node.position.is_over; node = child) {
        node_play(&child, &node, &search.lines, random_move(&node.position, &random));
        node_init(&fresh, &search.lines, &child.position);
        cr_assert_arr_eq(child.features, fresh.features, sizeof fresh.features);
        network_sum(reference, &fresh, viewer, &fresh_sum);
        int head = network_head(&child.position, &search.lines, child.position.next_board);
        uint64_t focused = node_focused(&child);
        Change change = {node.features, child.features, child.changed, viewer};
        cr_assert_eq(
            network_score(network, &sum, &change, focused, head),
            network_score(reference, &fresh_sum, &(Change){.viewer = viewer}, focused, head));
        network_update(network, &sum, &change, &sum);
        cr_assert_arr_eq(&sum, &fresh_sum, sizeof sum);
    }
}

Test(engine_ultimate, an_updated_evaluation_equals_a_fresh_one) {
    ultimate_search_init(&search, ULTIMATE_WEIGHTS);
    for (int seed = 0; seed < 40; seed++)
        expect_updates_match(&search.network, &search.network, seed);
}

/* The search scores a quiet move by a short cut, without playing it. */
Test(engine_ultimate, a_move_scores_as_the_position_that_it_leads_to) {
    static Network network;
    ultimate_search_init(&search, ULTIMATE_WEIGHTS);
    for (int seed = 0; seed < 20; seed++) {
        Random random = {seed};
        network_load(&network, ULTIMATE_WEIGHTS);
        for (UltimatePosition position = start(seed % TIEBREAKS); !position.is_over;) {
            GameMove move = random_move(&position, &random);
            Frame *root = ultimate_search_begin(&search, &position);
            Option option = ultimate_search_glance(&search, root, move);
            ultimate_play(&position, move);
            if (!option.is_exact)
                cr_assert_eq(-option.score, fresh_score(&network, &position));
        }
    }
}

#ifdef __x86_64__
static void expect_portable_results(const NetworkLoops *loops) {
    static Network portable;
    ultimate_search_init(&search, ULTIMATE_WEIGHTS);
    portable = search.network;
    portable.loops = NETWORK_PORTABLE;
    search.network.loops = *loops;
    for (int seed = 0; seed < 40; seed++)
        expect_updates_match(&search.network, &portable, seed);
}

Test(engine_ultimate, avx2_equals_the_portable_code) {
    if (!__builtin_cpu_supports("avx2"))
        cr_skip_test("this processor has no AVX2");
    expect_portable_results(&NETWORK_AVX2);
}

Test(engine_ultimate, avx512_equals_the_portable_code) {
    if (!__builtin_cpu_supports("avx512bw"))
        cr_skip_test("this processor has no AVX-512");
    expect_portable_results(&NETWORK_AVX512);
}
#endif
