/* A middling level plays both sides, so the game looks like one between people, and has their kind
 * of mistakes. The engine then glances at the last positions. Only where it sees one winning move,
 * and no other that looks good, is the much slower prover asked. */
#include "rules/engine/puzzle_finder.h"

#include "rules/engine/searcher.h"
#include "rules/options.h"

enum { LEVEL = 4, GLANCE_NODES = 2000, EXTRA = 4 };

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

static bool looks_like_a_puzzle(PuzzleFinder *finder, const GameState *state, Side turn) {
    SearchLimits limits = {
        {.turn = turn}, finder->plies, (uint64_t)GLANCE_NODES * finder->plies * finder->plies / 9};
    EngineAnalysis analysis;
    engine_search(finder->engine, finder->game, state, &limits, &analysis);
    if (analysis.candidates[0].value < 1)
        return false;
    limits.value_all = true;
    limits.max_depth += 2;
    engine_search(finder->engine, finder->game, state, &limits, &analysis);
    return analysis.count > 1 && analysis.candidates[0].value == 1 &&
           analysis.candidates[1].value <= 0.5;
}

bool puzzle_find_in_a_game(PuzzleFinder *finder, FoundPuzzle *puzzle) {
    GameState states[PUZZLE_MAX_MOVES];
    if (!play_game(finder, puzzle, states))
        return false;
    int length = puzzle->move_count;
    for (int ply = length - 2; ply >= 0 && ply >= length - finder->plies - EXTRA; ply--) {
        Side turn = (Side)(ply % 2);
        puzzle->move_count = ply;
        if (looks_like_a_puzzle(finder, &states[ply], turn) &&
            puzzle_prove(finder->prover, finder->game, &states[ply], turn, finder->plies,
                         &puzzle->solution))
            return true;
    }
    return false;
}
