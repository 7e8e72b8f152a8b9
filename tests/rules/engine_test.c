/* The computer's moves are legal and varied, and its proofs are true. Strength is for the arena. */
#include <criterion/criterion.h>
#include <stdlib.h>

#include "rules/engine/searcher.h"
#include "rules/games/tempest.h"
#include "rules/games/ultimate.h"
#include "rules/options.h"
#include "rules/random.h"

/* A search is cut off by counting its questions, so that no test depends on the machine. */
enum { HURRIED = 0, BRIEF = 4, AMPLE = 100000 };

static Engine *engine;
static Random chance = {1};
static int questions_left;

static void set_up(void) {
    engine = calloc(1, engine_size());
    cr_assert_not_null(engine);
}

static void tear_down(void) {
    free(engine);
}

TestSuite(engine, .init = set_up, .fini = tear_down);

typedef struct {
    const Game *game;
    GameState state;
    int ply;
} Position;

static Side turn_of(const Position *position) {
    return position->ply % 2 ? SIDE_O : SIDE_X;
}

static bool time_is_up(void *context) {
    return --*(int *)context < 0;
}

static EngineTerms terms_for(const Position *position, int questions) {
    questions_left = questions;
    return (EngineTerms){time_is_up, &questions_left, random_next(&chance), turn_of(position)};
}

static GameMove choose(const Position *position, int level, int questions) {
    EngineTerms terms = terms_for(position, questions);
    return engine_choose(engine, position->game, &position->state, level, &terms);
}

static Position start(const Game *game, const char *text) {
    GameOptions options;
    cr_assert(options_parse(game, text, &options));
    options_complete(game, &options, random_draw, &chance);
    Position position = {.game = game};
    game->start(&position.state, &options);
    return position;
}

static Position after(Position position, GameMove move) {
    position.game->play(&position.state, move);
    position.ply++;
    return position;
}

static bool is_over(const Position *position) {
    return position->game->result(&position->state).reason != NULL;
}

/* The position `plies` before the end of a random game. */
static Position near_the_end(Position position, int plies) {
    static Position history[GAME_MAX_PLIES];
    while (!is_over(&position)) {
        GameMove moves[GAME_MAX_MOVES];
        int count = position.game->legal_moves(&position.state, moves);
        history[position.ply] = position;
        position = after(position, moves[random_below(&chance, (uint32_t)count)]);
    }
    return history[position.ply - plies];
}

static const struct {
    const char *game, *options;
} VARIANTS[] = {
    {"ultimate", "tiebreak=draw"},
    {"ultimate", "tiebreak=most_boards"},
    {"tempest", "max_plies=12"},
    {"tempest", "max_plies=1000"},
    {"tempest", "points=3 effects=mirror:fate,veil:fate,ellipsis:blank"},
    {"tempest", "points=30 effects=gravity:ellipsis max_quiet_plies=10"},
};

/* Each variant, with its own search and, as a copy that the engine does not know, the generic. */
static void for_each_variant(void (*check)(const Game *game, const char *options)) {
    for (size_t i = 0; i < sizeof VARIANTS / sizeof *VARIANTS; i++) {
        const Game *game = game_find(VARIANTS[i].game);
        Game stranger = *game;
        check(game, VARIANTS[i].options);
        check(&stranger, VARIANTS[i].options);
    }
}

static void expect_legal(const Position *position, GameMove move) {
    GameMove moves[GAME_MAX_MOVES];
    int count = position->game->legal_moves(&position->state, moves), place = 0;
    while (place < count && moves[place] != move)
        place++;
    if (place == count)
        cr_assert_fail("move %d is illegal at ply %d", move, position->ply);
}

static void check_whole_games(const Game *game, const char *options) {
    for (int level = 1; level <= ENGINE_LEVELS; level++) {
        for (Position position = start(game, options); !is_over(&position);) {
            GameMove move = choose(&position, level, (int)random_below(&chance, BRIEF));
            expect_legal(&position, move);
            position = after(position, move);
        }
    }
}

Test(engine, every_level_plays_whole_games_legally) {
    for_each_variant(check_whole_games);
}

Test(engine, the_last_free_cell_is_played_without_a_search) {
    const Game *game = game_find("ultimate");
    Position position;
    do
        position = near_the_end(start(game, ""), 1);
    while (game->legal_moves(&position.state, (GameMove[GAME_MAX_MOVES]){0}) > 1);
    for (int level = 1; level <= ENGINE_LEVELS; level++) {
        expect_legal(&position, choose(&position, level, AMPLE));
        cr_expect_eq(questions_left, AMPLE);
    }
}

/* Brute force: 1 or -1 if the side that has just moved wins or loses within `plies` more,
 * otherwise 0. */
static int solve(const Position *position, int plies) {
    GameResult result = position->game->result(&position->state);
    if (result.reason)
        return result.winner == SIDE_NONE ? 0 : result.winner == turn_of(position) ? -1 : 1;
    if (plies == 0)
        return 0;
    GameMove moves[GAME_MAX_MOVES];
    int count = position->game->legal_moves(&position->state, moves), worst = 1;
    for (int i = 0; i < count && worst > -1; i++) {
        Position next = after(*position, moves[i]);
        int value = -solve(&next, plies - 1);
        worst = value < worst ? value : worst;
    }
    return worst;
}

static void check_wins_in_one(const Game *game, const char *options) {
    for (int found = 0; found < 10;) {
        Position position = near_the_end(start(game, options), 1);
        if (solve(&position, 1) != -1)
            continue;
        found++;
        for (int level = 3; level <= ENGINE_LEVELS; level++) {
            Position next = after(position, choose(&position, level, found % 2 ? HURRIED : BRIEF));
            cr_assert_eq(solve(&next, 0), 1, "level %d missed a win in %s", level, options);
        }
    }
}

Test(engine, a_win_in_one_is_taken_from_level_3_even_with_no_time) {
    for_each_variant(check_wins_in_one);
}

static int verdict_of(double value) {
    return (value == 1) - (value == 0);
}

static EngineAnalysis analyse(const Position *position, int questions) {
    EngineTerms terms = terms_for(position, questions);
    EngineAnalysis analysis;
    engine_analyse(engine, position->game, &position->state, &terms, &analysis);
    GameMove moves[GAME_MAX_MOVES];
    cr_assert_eq(analysis.count, position->game->legal_moves(&position->state, moves));
    for (int i = 0; i < analysis.count; i++) {
        double value = analysis.candidates[i].value;
        expect_legal(position, analysis.candidates[i].move);
        cr_assert(value >= 0 && value <= (i ? analysis.candidates[i - 1].value : 1));
    }
    return analysis;
}

/* For a position that brute force can play out. A short search may miss proofs, but not invent. */
static void expect_true_verdicts(const Position *position) {
    EngineAnalysis brief = analyse(position, 1), full = analyse(position, AMPLE);
    cr_assert_gt(questions_left, 0, "a solved position ends the analysis");
    for (int i = 0; i < full.count; i++) {
        Position next = after(*position, full.candidates[i].move);
        int truth = solve(&next, GAME_MAX_PLIES);
        cr_assert_eq(verdict_of(full.candidates[i].value), truth);
        for (int j = 0; j < brief.count; j++)
            if (brief.candidates[j].move == full.candidates[i].move)
                cr_assert(verdict_of(brief.candidates[j].value) == truth ||
                          verdict_of(brief.candidates[j].value) == 0);
    }
}

static int count_free_cells(const Position *position) {
    UltimatePosition ultimate = ultimate_load(&position->state);
    int count = 0;
    for (unsigned open = GRID_FULL ^ ultimate.closed; open;)
        count += grid_count(ultimate_empty_cells(&ultimate, grid_pop(&open)));
    return count;
}

static void limit_tempest(Position *position, int plies_left) {
    TempestPosition tempest = tempest_load(&position->state);
    tempest.max_plies = (uint16_t)(tempest.ply + plies_left);
    tempest.last_ply = tempest.last_ply < tempest.max_plies ? tempest.last_ply : tempest.max_plies;
    tempest_store(&position->state, &tempest);
}

static void check_endings(const Game *game, const char *options) {
    for (int found = 0; found < 20;) {
        Position position = near_the_end(start(game, options), 1 + found % 5);
        if (game->play == TEMPEST_GAME.play)
            limit_tempest(&position, 5);
        else if (count_free_cells(&position) > 9)
            continue;
        expect_true_verdicts(&position);
        found++;
    }
}

Test(engine, exactly_the_forced_wins_and_losses_are_1_and_0) {
    for_each_variant(check_endings);
}

static void check_short_proofs(const Game *game, const char *options) {
    for (int round = 0; round < 20; round++) {
        Position position = near_the_end(start(game, options), 3);
        SearchLimits limits = {terms_for(&position, AMPLE), .max_depth = 3, .value_all = true};
        EngineAnalysis analysis;
        engine_search(engine, game, &position.state, &limits, &analysis);
        for (int i = 0; i < analysis.count; i++) {
            Position next = after(position, analysis.candidates[i].move);
            int truth = solve(&next, 2);
            cr_assert(!truth || verdict_of(analysis.candidates[i].value) == truth);
        }
    }
}

Test(engine, a_forced_result_within_the_depth_is_found) {
    for_each_variant(check_short_proofs);
}

Test(engine, a_tempest_proof_is_not_reused_under_another_move_limit) {
    for (int round = 0; round < 30; round++) {
        Position position = near_the_end(start(&TEMPEST_GAME, ""), 1 + round);
        for (int left = 5; left > 0; left--) {
            limit_tempest(&position, left);
            expect_true_verdicts(&position);
        }
    }
}

/* One board under several rules, so that the table is tempted. */
Test(engine, a_tempest_proof_is_not_reused_in_another_variant) {
    for (int round = 0; round < 60; round++) {
        Position position = near_the_end(start(&TEMPEST_GAME, ""), 1 + round % 8);
        limit_tempest(&position, 5);
        for (int change = 0; change < 6; change++) {
            expect_true_verdicts(&position);
            TempestPosition tempest = tempest_load(&position.state);
            int square = (int)random_below(&chance, GRID_SQUARES);
            if (change % 3 == 0)
                tempest.max_quiet_plies = (uint16_t)(1 + random_below(&chance, 4));
            else if (change % 3 == 1)
                tempest.points++;
            else
                tempest.tiles[square] =
                    tempest_make_tile(tempest_tile_name(&tempest, square),
                                      (int)random_below(&chance, TEMPEST_EFFECTS));
            tempest_set_last_ply(&tempest);
            tempest_store(&position.state, &tempest);
        }
    }
}

static void check_variety(const Game *game, const char *options) {
    Position first = start(game, options);
    for (int level = 1; level <= ENGINE_LEVELS; level++) {
        Position ends[2] = {first, first};
        bool differ = false;
        for (int round = 0; round < 20 && !differ; round++) {
            Position *end = &ends[round > 0];
            for (*end = first; end->ply < 4;)
                *end = after(*end, choose(end, level, BRIEF));
            differ = round > 0 && memcmp(&ends[0].state, &ends[1].state, sizeof first.state) != 0;
        }
        cr_expect(differ, "level %d has only one opening in %s", level, options);
    }
}

Test(engine, openings_vary_at_every_level) {
    for_each_variant(check_variety);
}

/* How many moves the clock lasts, up to a longest game's, if each takes 5 ms above its allotment.
 */
static int count_moves_in_time(int level, int64_t left_ms, int64_t increment_ms) {
    int moves = 0;
    for (; moves < GAME_MAX_PLIES / 2; moves++) {
        int64_t allotted_ms = engine_allot_ms(level, left_ms, increment_ms);
        cr_assert(allotted_ms >= 0 && allotted_ms <= engine_level_time_ms(level));
        left_ms -= allotted_ms + 5;
        if (left_ms <= 0)
            break;
        left_ms += increment_ms;
    }
    return moves;
}

Test(engine, allotments_stay_within_the_clock) {
    const int64_t fortnight_ms = 14LL * 24 * 60 * 60 * 1000;
    for (int level = 1; level <= ENGINE_LEVELS; level++) {
        int64_t per_move_ms = engine_allot_ms(level, 100, 100);
        cr_expect(per_move_ms >= 10 && per_move_ms <= 50);
        cr_expect_eq(engine_allot_ms(level, fortnight_ms, fortnight_ms),
                     engine_level_time_ms(level));
        cr_expect_eq(engine_allot_ms(level, -1, 1000), 0);
        cr_expect_eq(count_moves_in_time(level, 100, 10), GAME_MAX_PLIES / 2);
        cr_expect_geq(count_moves_in_time(level, 1000, 0), 100);
        cr_expect_geq(count_moves_in_time(level, 10000, 0), 150);
    }
}

static uint64_t nodes_to_depth(const Position *position, int depth) {
    EngineAnalysis analysis;
    SearchLimits limits = {.terms.turn = turn_of(position), .max_depth = depth, .value_all = true};
    engine_search(engine, position->game, &position->state, &limits, &analysis);
    return analysis.nodes;
}

static void expect_forgotten(const Game *game, int depth) {
    Position position = start(game, "");
    uint64_t at_first = nodes_to_depth(&position, depth);
    cr_assert_neq(nodes_to_depth(&position, depth), at_first);
    for (int again = 0; again < 2; again++) {
        engine_forget(engine, game);
        cr_assert_eq(nodes_to_depth(&position, depth), at_first);
    }
}

Test(engine, a_search_after_forgetting_is_that_of_a_new_engine) {
    expect_forgotten(&ULTIMATE_GAME, 4);
    expect_forgotten(&TEMPEST_GAME, 4);
}

Test(engine, a_search_that_outgrows_tempests_trail_is_forgotten_too) {
    expect_forgotten(&TEMPEST_GAME, 12);
}
