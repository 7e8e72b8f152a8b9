#include "rules/engine/puzzle.h"

#include <string.h>

enum {
    FEWEST_FIRST_MOVES = 4,
    FEWEST_FIRST_REPLIES = 2,
    /* For the proof of the shortest puzzle. It doubles with each further ply. */
    MOST_POSITIONS = 30000,
    /* In longer puzzles of Tempest, nearly every line offers a slower win somewhere. */
    LONGEST_WITHOUT_SLOWER_WINS = 5,
    /* In which the defender must be able to end the game after a wrong move. */
    LONGEST_REFUTATION = 25,
};

typedef struct {
    Prover *prover;
    const Game *game;
    Side solver;
    PuzzleSolution *solution;
} Proof;

typedef struct {
    GameMove items[GAME_MAX_MOVES];
    int count;
} Moves;

static Moves legal_moves(const Proof *proof, const GameState *state) {
    Moves moves;
    moves.count = proof->game->legal_moves(state, moves.items);
    return moves;
}

static GameState after(const Proof *proof, GameState state, GameMove move) {
    proof->game->play(&state, move);
    return state;
}

static bool solver_wins(const Proof *proof, const GameState *state, Side turn, int plies) {
    return prover_can_force(proof->prover, state, turn, (Goal){proof->solver}, plies);
}

/* The solver's moves that win within `plies`, which count the move itself. */
static Moves right_moves(const Proof *proof, const GameState *state, int plies) {
    Moves legal = legal_moves(proof, state), right = {.count = 0};
    for (int i = 0; i < legal.count; i++) {
        GameState next = after(proof, *state, legal.items[i]);
        if (solver_wins(proof, &next, side_other(proof->solver), plies - 1))
            right.items[right.count++] = legal.items[i];
    }
    return right;
}

/* With the defender to move. It deepens step by step, since most refutations are short. */
static bool defender_escapes(const Proof *proof, const GameState *state) {
    Goal escape = {side_other(proof->solver), .draw_will_do = true};
    for (int plies = 1; plies <= LONGEST_REFUTATION; plies += 2) {
        if (prover_can_force(proof->prover, state, escape.side, escape, plies))
            return true;
        if (solver_wins(proof, state, escape.side, plies + 1))
            return false;
    }
    return false;
}

/* Whether each of the solver's moves either wins within `plies`, or gives the win away. */
static bool has_no_slower_win(const Proof *proof, const GameState *state, int plies) {
    Moves legal = legal_moves(proof, state);
    for (int i = 0; i < legal.count; i++) {
        GameState next = after(proof, *state, legal.items[i]);
        if (!solver_wins(proof, &next, side_other(proof->solver), plies - 1) &&
            !defender_escapes(proof, &next))
            return false;
    }
    return true;
}

/* Of the replies after which the solver needs all of `plies`, the one that leaves the fewest right
 * moves. False if there is none. */
static bool find_reply(const Proof *proof, const GameState *state, int plies, GameMove *reply) {
    Moves legal = legal_moves(proof, state);
    int fewest = GAME_MAX_MOVES + 1;
    for (int i = 0; i < legal.count; i++) {
        GameState next = after(proof, *state, legal.items[i]);
        if (solver_wins(proof, &next, proof->solver, plies - 2))
            continue;
        int count = right_moves(proof, &next, plies).count;
        if (count < fewest) {
            fewest = count;
            *reply = legal.items[i];
        }
    }
    return fewest <= GAME_MAX_MOVES;
}

/* Adds every way to finish this line, which has led to `state` and has `plies` still to go. */
static bool add_lines(const Proof *proof, const GameState *state, PuzzleLine line, int plies) {
    PuzzleSolution *solution = proof->solution;
    int played = solution->plies - plies;
    bool is_strict = played == 0 || (plies > 1 && solution->plies <= LONGEST_WITHOUT_SLOWER_WINS);
    if (is_strict && !has_no_slower_win(proof, state, plies))
        return false;
    Moves right = right_moves(proof, state, plies);
    for (int i = 0; i < right.count; i++) {
        if (solution->count == PUZZLE_MAX_LINES)
            return false;
        line.moves[played] = right.items[i];
        if (plies == 1) {
            solution->lines[solution->count++] = line;
            continue;
        }
        GameState next = after(proof, *state, right.items[i]);
        if (!find_reply(proof, &next, plies - 2, &line.moves[played + 1]))
            return false;
        next = after(proof, next, line.moves[played + 1]);
        if (!add_lines(proof, &next, line, plies - 2))
            return false;
    }
    return true;
}

bool puzzle_prove(Prover *prover, const Game *game, const GameState *state, Side solver, int plies,
                  PuzzleSolution *solution) {
    Proof proof = {prover, game, solver, solution};
    *solution = (PuzzleSolution){plies};
    prover_begin(prover, game, (int64_t)MOST_POSITIONS << (plies - PUZZLE_MIN_PLIES));
    if (legal_moves(&proof, state).count < FEWEST_FIRST_MOVES)
        return false;
    /* Step by step, since a much quicker win is found for very little. */
    for (int fewer = 1; fewer < plies; fewer += 2)
        if (solver_wins(&proof, state, solver, fewer))
            return false;
    Moves right = right_moves(&proof, state, plies);
    if (right.count != 1)
        return false;
    GameState next = after(&proof, *state, right.items[0]);
    return legal_moves(&proof, &next).count >= FEWEST_FIRST_REPLIES &&

           add_lines(&proof, state, (PuzzleLine){0}, plies) && !prover_has_given_up(prover);
}

PuzzleStatus puzzle_judge(const PuzzleSolution *solution, PuzzleLine *played, int count) {
    for (int i = 0; i < solution->count; i++) {
        const GameMove *line = solution->lines[i].moves;
        if (memcmp(line, played->moves, (size_t)count * sizeof *line) != 0)
            continue;
        if (count == solution->plies)
            return PUZZLE_SOLVED;
        played->moves[count] = line[count];
        return PUZZLE_CONTINUE;
    }
    return PUZZLE_WRONG;
}
