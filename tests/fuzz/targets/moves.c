/* A move's text. The input is the text, a line feed, and bytes that choose a position. */
#include "rules/options.h"
#include "tests/fuzz/fuzz.h"

static uint32_t draw(void *context, uint32_t bound) {
    const char **choices = context;
    return **choices ? (unsigned char)*(*choices)++ % bound : 0;
}

static void check_text(const Game *game, const GameState *state, const char *text,
                       const GameMove legal[], int count) {
    GameMove move;
    char reason[GAME_REASON_SIZE] = "";
    if (!game->parse_move(state, text, &move, reason)) {
        check(*reason);
        for (const char *c = reason; *c; c++)
            check(*c >= ' ' && *c <= '~');
        return;
    }
    while (count > 0 && legal[count - 1] != move)
        count--;
    check(count > 0);
}

static void walk(const Game *game, const char *text, const char *choices) {
    GameOptions options = options_default(game);
    options_complete(game, &options, draw, &choices);
    GameState state;
    game->start(&state, &options);
    for (;;) {
        GameMove legal[GAME_MAX_MOVES], read;
        int count = game->legal_moves(&state, legal);
        check_text(game, &state, text, legal, count);
        if (!count || !*choices)
            return;
        GameMove move = legal[draw(&choices, (uint32_t)count)];
        char written[GAME_MOVE_TEXT_SIZE], reason[GAME_REASON_SIZE];
        game->format_move(move, written);
        check(game->parse_move(&state, written, &read, reason) && read == move);
        game->play(&state, move);
    }
}

void fuzz_one(char *text, size_t size) {
    (void)size;
    const char *move = strsep(&text, "\n");
    for (int i = 0; i < game_count(); i++)
        walk(game_at(i), move, text ? text : "");
}
