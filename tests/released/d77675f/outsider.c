/* A program outside the project, built with: cc outsider.c $(pkg-config --cflags --libs
 * morpion-rules). The computer plays each game against itself. */
#include <stdio.h>
#include <stdlib.h>

#include <rules/engine/engine.h>
#include <rules/options.h>

static uint32_t draw_first(void *context, uint32_t bound) {
    (void)context;
    (void)bound;
    return 0;
}

static void play(Engine *engine, const Game *game) {
    GameOptions options = options_default(game);
    options_complete(game, &options, draw_first, NULL);
    GameState state;
    game->start(&state, &options);
    for (int ply = 0; ply < GAME_MAX_PLIES && !game->result(&state).reason; ply++) {
        EngineTerms terms = {.seed = (uint64_t)ply, .turn = ply % 2 ? SIDE_O : SIDE_X};
        game->play(&state, engine_choose(engine, game, &state, 1, &terms));
    }
    printf("%s: %s\n", game->word.id, game->result(&state).reason ? "over" : "unfinished");
}

int main(void) {
    Engine *engine = calloc(1, engine_size());
    if (!engine)
        return EXIT_FAILURE;
    play(engine, game_find("ultimate"));
    play(engine, game_find("tempest"));
    free(engine);
    return EXIT_SUCCESS;
}
