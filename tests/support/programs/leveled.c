/* A `json` program of known strength: the engine, at the level that ends the name by which it is
 * called, as in 1042.6. It plays any game with the default options. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "rules/engine/engine.h"
#include "rules/options.h"

static void answer(Engine *engine, const json_t *match, int level) {
    const Game *game = game_find(json_string_value(json_object_get(match, "game")));
    const json_t *moves = json_object_get(match, "moves");
    size_t plies = json_array_size(moves);
    GameOptions options = options_default(game);
    GameState state;
    game->start(&state, &options);
    for (size_t ply = 0; ply < plies; ply++) {
        GameMove move;
        char reason[GAME_REASON_SIZE];
        if (game->parse_move(&state, json_string_value(json_array_get(moves, ply)), &move, reason))
            game->play(&state, move);
    }
    struct timespec now; /* in a sandbox, a process's id is always the same */
    clock_gettime(CLOCK_MONOTONIC, &now);
    EngineTerms terms = {.seed = (uint64_t)now.tv_nsec, .turn = (Side)(plies % 2)};
    char text[GAME_MOVE_TEXT_SIZE];
    game->format_move(engine_choose(engine, game, &state, level, &terms), text);
    puts(text);
    fflush(stdout);
}

int main(int count, char **arguments) {
    Engine *engine = calloc(1, engine_size());
    char *line = NULL;
    for (size_t size = 0; count == 1 && engine && getline(&line, &size, stdin) > 0;) {
        json_t *match = json_loads(line, 0, NULL);
        answer(engine, match, arguments[0][strlen(arguments[0]) - 1] - '0');
        json_decref(match);
    }
    free(line);
    free(engine);
    return EXIT_SUCCESS;
}
