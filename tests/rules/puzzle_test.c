/* The prover and the puzzles, against a plain minimax that shares nothing with them but the rules.
 */
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "rules/engine/puzzle_finder.h"
#include "rules/options.h"

typedef struct {
    const Game *game;
    GameState state;
    Side turn;
} Position;

static Position after(Position position, GameMove move) {
    position.game->play(&position.state, move);
    position.turn = side_other(position.turn);
    return position;
}

static int moves_of(Position position, GameMove moves[GAME_MAX_MOVES]) {
    return position.game->legal_moves(&position.state, moves);
}

static bool can_force(Position position, Goal goal, int plies) {
    GameResult result = position.game->result(&position.state);
    if (result.reason)
        return result.winner == goal.side || (goal.draw_will_do && result.winner == SIDE_NONE);
    if (plies <= 0)
        return false;
    bool is_own_turn = position.turn == goal.side;
    GameMove moves[GAME_MAX_MOVES];
    for (int i = moves_of(position, moves) - 1; i >= 0; i--)
        if (can_force(after(position, moves[i]), goal, plies - 1) == is_own_turn)
            return is_own_turn;
    return !is_own_turn;
}

static bool wins_in_time(Position position, GameMove move, int plies) {
    return can_force(after(position, move), (Goal){position.turn}, plies - 1);
}

static bool gives_the_win_away(Position position, GameMove move) {
    Position next = after(position, move);
    for (int plies = 1; plies <= 25; plies += 2) {
        if (can_force(next, (Goal){next.turn, .draw_will_do = true}, plies))
            return true;
        if (can_force(next, (Goal){position.turn}, plies + 1))
            return false;
    }
    return false;
}

static Position start_of(const Game *game, const GameOptions *options) {
    Position position = {game};
    game->start(&position.state, options);
    return position;
}

/* `back` plies before the end of a game of random moves. */
static Position late_position(const Game *game, int back, Random *random) {
    GameOptions options = options_default(game);
    options_complete(game, &options, random_draw, random);
    static Position line[GAME_MAX_PLIES + 1];
    line[0] = start_of(game, &options);
    GameMove moves[GAME_MAX_MOVES];
    int ply = 0;
    for (int count; (count = moves_of(line[ply], moves)); ply++)
        line[ply + 1] = after(line[ply], moves[random_below(random, (uint32_t)count)]);
    return line[ply - back];
}

Test(puzzles, the_prover_agrees_with_minimax_whatever_it_was_asked_before) {
    Prover *prover = calloc(1, prover_size());
    Random random = {1};
    for (int game = 0; game < game_count(); game++) {
        int answers[2] = {0};
        for (int i = 0; i < 40; i++) {
            Position position = late_position(game_at(game), i % 8, &random);
            prover_begin(prover, position.game, INT64_MAX);
            for (int question = 0; question < 12; question++) {
                Goal goal = {(Side)random_below(&random, 2), random_below(&random, 2)};
                int plies = (int)random_below(&random, 6);
                bool answer = prover_can_force(prover, &position.state, position.turn, goal, plies);
                cr_assert_eq(answer, can_force(position, goal, plies));
                answers[answer]++;
            }
        }
        cr_expect(answers[false] > 50 && answers[true] > 50);
    }
    free(prover);
}

static bool always(void *context) {
    (void)context;
    return true;
}

Test(puzzles, the_prover_gives_up_at_its_limit_or_when_it_is_told) {
    Prover *prover = calloc(1, prover_size());
    GameOptions options = options_default(game_find("ultimate"));
    Position start = start_of(game_find("ultimate"), &options);
    prover_begin(prover, start.game, 1000);
    prover_can_force(prover, &start.state, SIDE_X, (Goal){SIDE_X}, 81);
    cr_expect(prover_has_given_up(prover));
    prover_begin(prover, start.game, INT64_MAX);
    cr_expect_not(prover_has_given_up(prover));
    prover_watch(prover, always, NULL);
    prover_can_force(prover, &start.state, SIDE_X, (Goal){SIDE_X}, 81);
    cr_expect(prover_has_given_up(prover));
    free(prover);
}

static FoundPuzzle find(const Game *game, int plies, uint64_t seed) {
    PuzzleFinder finder = {game, plies, calloc(1, engine_size()), calloc(1, prover_size()), {seed}};
    FoundPuzzle puzzle;
    for (int games = 0; !puzzle_find_in_a_game(&finder, &puzzle); games++)
        cr_assert_lt(games, 2000);
    free(finder.engine);
    free(finder.prover);
    return puzzle;
}

static Position position_of(const Game *game, const FoundPuzzle *puzzle) {
    Position position = start_of(game, &puzzle->options);
    for (int ply = 0; ply < puzzle->move_count; ply++)
        position = after(position, puzzle->moves[ply]);
    return position;
}

/* Tries every move that a solver could make, and so on after each that is right. Returns how many
 * are right here. */
static int try_every_move(Position position, const PuzzleSolution *solution, PuzzleLine played,
                          int count) {
    int left = solution->plies - count, right_count = 0;
    cr_assert_not(can_force(position, (Goal){position.turn}, left - 2), "there is a quicker win");
    GameMove moves[GAME_MAX_MOVES];
    for (int i = moves_of(position, moves) - 1; i >= 0; i--) {
        played.moves[count] = moves[i];
        PuzzleStatus status = puzzle_judge(solution, &played, count + 1);
        if (!wins_in_time(position, moves[i], left)) {
            cr_assert_eq(status, PUZZLE_WRONG);
            if (count == 0 || (solution->plies == 5 && count == 2))
                cr_assert(gives_the_win_away(position, moves[i]));
            continue;
        }
        right_count++;
        cr_assert_eq(status, left == 1 ? PUZZLE_SOLVED : PUZZLE_CONTINUE);
        if (left == 1)
            continue;
        Position next = after(position, moves[i]);
        cr_assert(count > 0 || moves_of(next, (GameMove[GAME_MAX_MOVES]){0}) >= 2);
        cr_assert_gt(
            try_every_move(after(next, played.moves[count + 1]), solution, played, count + 2), 0);
    }
    return right_count;
}

/* Returns the solver. */
static Side find_and_check(const char *name, int plies, uint64_t seed) {
    FoundPuzzle puzzle = find(game_find(name), plies, seed);
    Position position = position_of(game_find(name), &puzzle);
    cr_assert_eq(puzzle.solution.plies, plies);
    cr_assert_geq(moves_of(position, (GameMove[GAME_MAX_MOVES]){0}), 4);
    cr_assert_eq(try_every_move(position, &puzzle.solution, (PuzzleLine){0}, 0), 1);
    return position.turn;
}

static void check_each_length(const char *name) {
    int solvers[2] = {0};
    for (uint64_t seed = 1; seed <= 6; seed++)
        solvers[find_and_check(name, 3, seed)]++;
    cr_expect(solvers[SIDE_X] && solvers[SIDE_O]);
    for (int plies = 5; plies <= PUZZLE_MAX_PLIES; plies += 2)
        find_and_check(name, plies, 7);
}

Test(puzzles, those_of_ultimate_are_what_minimax_says) {
    check_each_length("ultimate");
}

Test(puzzles, those_of_tempest_are_what_minimax_says) {
    check_each_length("tempest");
}

Test(puzzles, a_seed_always_gives_the_same_and_it_has_only_its_own_length) {
    Prover *prover = calloc(1, prover_size());
    for (int i = 0; i < game_count(); i++) {
        const Game *game = game_at(i);
        FoundPuzzle puzzle = find(game, 3, 1), again = find(game, 3, 1);
        Position position = position_of(game, &puzzle), same = position_of(game, &again);
        cr_expect_arr_eq(&position.state, &same.state, sizeof position.state);
        cr_expect_arr_eq(&puzzle.solution, &again.solution, sizeof puzzle.solution);
        cr_expect_not(
            puzzle_prove(prover, game, &position.state, position.turn, 5, &again.solution));
    }
    free(prover);
}
