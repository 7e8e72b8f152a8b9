/* Replays the whole games of tests/vectors, which another implementation generated. */
#include <criterion/criterion.h>
#include <stdio.h>

#include "rules/options.h"
#include "tests/rules/table.h"

static int16_t read_slot(const GameOption *option, const json_t *value) {
    int slot = option->kind == OPTION_NUMBER ? (int)json_integer_value(value)
                                             : options_find_word(option, json_string_value(value));
    cr_assert_geq(slot, 0);
    return (int16_t)slot;
}

static GameOptions read_options(const Game *game, const json_t *given) {
    GameOptions options = options_default(game);
    for (int i = 0; i < game->option_count; i++) {
        const GameOption *option = &game->options[i];
        const json_t *value = json_object_get(given, option->name);
        if (value && !json_is_array(value))
            options.slots[option->slot] = read_slot(option, value);
        for (size_t item = 0; item < json_array_size(value); item++)
            options.slots[option->slot + item] = read_slot(option, json_array_get(value, item));
    }
    return options;
}

static void replay_moves(Table *table, const json_t *vector, int line) {
    const json_t *moves = json_object_get(vector, "moves");
    const json_t *legal = json_object_get(vector, "legal");
    for (size_t ply = 0; ply < json_array_size(moves); ply++) {
        const char *move = json_string_value(json_array_get(moves, ply));
        cr_assert_eq(table_count_moves(table), json_integer_value(json_array_get(legal, ply)),
                     "line %d: legal moves after %zu plies", line, ply);
        table_expect_reading(table, move, move);
        table_play(table, move);
    }
}

static void expect_member(const json_t *vector, const char *name, json_t *actual, int line) {
    cr_assert(json_equal(actual, json_object_get(vector, name)), "line %d: %s", line, name);
    json_decref(actual);
}

static void check_vector(const Game *game, const json_t *vector, int line) {
    Table table = {.game = game};
    GameOptions options = read_options(game, json_object_get(vector, "options"));
    game->start(&table.state, &options);
    replay_moves(&table, vector, line);
    GameResult result = game->result(&table.state);
    json_t *state = table_describe(&table);
    /* The vectors are of the printed game, where each tile has its own effect. */
    if (json_equal(json_object_get(state, "effects"), json_object_get(state, "tiles")))
        json_object_del(state, "effects");
    expect_member(vector, "state", state, line);
    expect_member(
        vector, "result",
        json_pack("{s:s?, s:s?}", "winner", side_name(result.winner), "reason", result.reason),
        line);
    cr_assert_eq(table_count_moves(&table), 0, "line %d: moves after the end", line);
}

static int check_file(const char *game_name, const char *path) {
    FILE *file = fopen(path, "re");
    cr_assert_not_null(file, "cannot open %s", path);
    int count = 0;
    for (json_t *vector; (vector = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL));) {
        check_vector(game_find(game_name), vector, ++count);
        json_decref(vector);
    }
    cr_assert_eq(fclose(file), 0);
    return count;
}

Test(vectors, ultimate) {
    cr_assert_eq(check_file("ultimate", SOURCE_DIR "/tests/vectors/ultimate.jsonl"), 177);
}

Test(vectors, tempest) {
    cr_assert_eq(check_file("tempest", SOURCE_DIR "/tests/vectors/tempest.jsonl"), 150);
}
