/* A modest level plays both sides, so the game has the mistakes that people make, and is quickly
 * played. Few of its positions are puzzles, and proving that one is not takes long. So the prover
 * sees only the last few, and only if the game is close and a glance finds just one good move. */
#include "rules/engine/puzzle_finder.h"

#include <stdlib.h>

#include "rules/engine/searcher.h"
#include "rules/options.h"

enum {
    LEVEL = 3,
    GLANCE_PLIES = 3,
    WIDEST_LEAD = 1,
    /* The game may have gone on for this much longer than it need have. */
    SLACK_PLIES = 4,
};

/* It fills in the position before each move. False if the game is too long. */
static bool play_game(PuzzleFinder *finder, FoundPuzzle *puzzle, GameState *states) {
    const Game *game = finder->game;
    puzzle->options = options_default(game);
    options_complete(game, &puzzle->options, random_draw, &finder->random);
    GameState state;
    game->start(&state, &puzzle->options);
    for (puzzle->move_count = 0; !game->result(&state).reason; puzzle->move_count++) {
        int ply = puzzle->move_count;
        if (ply == PUZZLE_MAX_MOVES)
            return false;
        EngineTerms terms = {.seed = random_next(&finder->random), .turn = (Side)(ply % 2)};
        states[ply] = state;
        puzzle->moves[ply] = engine_choose(finder->engine, game, &state, LEVEL, &terms);
        game->play(&state, puzzle->moves[ply]);
    }
    return true;
}

static bool is_close(const Game *game, const GameState *state) {
    return !game->score ||
           abs(game->score(state, SIDE_X) - game->score(state, SIDE_O)) <= WIDEST_LEAD;
}

static bool has_one_good_move(PuzzleFinder *finder, const GameState *state, Side turn) {
    SearchLimits limits = {{.turn = turn}, GLANCE_PLIES, .value_all = true};
    EngineAnalysis analysis;
    engine_search(finder->engine, finder->game, state, &limits, &analysis);
    return analysis.count > 1 && analysis.candidates[0].value >= 0.5 &&
           analysis.candidates[1].value <= 0.5;
}

bool puzzle_find_in_a_game(PuzzleFinder *finder, FoundPuzzle *puzzle) {
    GameState states[PUZZLE_MAX_MOVES];
    if (!play_game(finder, puzzle, states))
        return false;
    int length = puzzle->move_count;
    /* The last move is left out, since it ended the game at once. */
    for (int ply = length - 2; ply >= 0 && ply >= length - finder->plies - SLACK_PLIES; ply--) {
        Side turn = (Side)(ply % 2);
        if (is_close(finder->game, &states[ply]) && has_one_good_move(finder, &states[ply], turn) &&
            puzzle_prove(finder->prover, finder->game, &states[ply], turn, finder->plies,
                         &puzzle->solution)) {
            puzzle->move_count = ply;
            return true;
        }
    }
    return false;
}
