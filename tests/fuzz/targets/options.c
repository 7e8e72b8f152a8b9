/* A game's options, as a request gives them and as they are stored. */
#include "rules/options.h"
#include "api/emit.h"
#include "api/game_view.h"
#include "api/input.h"
#include "tests/fuzz/fuzz.h"

static void check_round_trips(const Game *game, const GameOptions *options) {
    GameOptions read;
    char stored[OPTIONS_TEXT_SIZE];
    options_format(game, options, stored);
    check(options_parse(game, stored, &read) && memcmp(&read, options, sizeof read) == 0);

    Buffer shown = {0};
    emit_object(&shown, NULL);
    game_emit_options(&shown, game, options);
    emit_object_end(&shown);
    json_t *answer = json_loadb(shown.data, shown.size, 0, NULL);
    check(answer);
    check(game_options_read(game, json_object_get(answer, "options"), &read, &(Problem){0}));
    check(memcmp(&read, options, sizeof read) == 0);
    json_decref(answer);
    buffer_free(&shown);
}

void fuzz_one(char *text, size_t size) {
    json_t *given = input_read_body(text, size, &(Problem){0});
    for (int i = 0; i < game_count(); i++) {
        GameOptions options;
        Problem problem = {0};
        if (options_parse(game_at(i), text, &options))
            check_round_trips(game_at(i), &options);
        if (game_options_read(game_at(i), given, &options, &problem))
            check_round_trips(game_at(i), &options);
        else
            check_refusal(&problem);
    }
    json_decref(given);
}
