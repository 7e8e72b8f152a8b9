#include "tests/rules/table.h"

#include <criterion/criterion.h>
#include <string.h>

#include "rules/games/text.h"
#include "rules/options.h"

enum { MAX_DEPTH = 8 };

typedef struct {
    StateWriter writer;
    json_t *open[MAX_DEPTH];
    int depth;
} JsonWriter;

static void put_value(StateWriter *writer, const char *name, json_t *value) {
    JsonWriter *json = (JsonWriter *)writer;
    json_t *parent = json->open[json->depth];
    int status =
        name ? json_object_set_new(parent, name, value) : json_array_append_new(parent, value);
    cr_assert_eq(status, 0, "members of a group have names, and those of a list have none");
}

static void put_text(StateWriter *writer, const char *name, const char *text) {
    for (const char *at = text; at && *at; at++)
        cr_assert(*at >= ' ' && *at <= '~' && !strchr("\"\\", *at), "%s is not plain", text);
    put_value(writer, name, text ? json_string(text) : json_null());
}

static void put_number(StateWriter *writer, const char *name, int number) {
    put_value(writer, name, json_integer(number));
}

static void open_value(StateWriter *writer, const char *name, json_t *value) {
    JsonWriter *json = (JsonWriter *)writer;
    put_value(writer, name, value);
    json->open[++json->depth] = value;
}

static void open_list(StateWriter *writer, const char *name) {
    open_value(writer, name, json_array());
}

static void open_group(StateWriter *writer, const char *name) {
    open_value(writer, name, json_object());
}

static void close_value(StateWriter *writer) {
    ((JsonWriter *)writer)->depth--;
}

json_t *table_describe(const Table *table) {
    JsonWriter json = {
        .writer = {put_text, put_number, open_list, close_value, open_group, close_value},
        .open = {json_object()},
    };
    table->game->describe(&table->state, &json.writer);
    cr_assert_eq(json.depth, 0, "a list or group was left open");
    return json.open[0];
}

Table table_start(const char *game_name, const char *options) {
    Table table = {.game = game_find(game_name)};
    GameOptions parsed;
    cr_assert_not_null(table.game);
    cr_assert(options_parse(table.game, options, &parsed), "bad options: %s", options);
    table.game->start(&table.state, &parsed);
    return table;
}

static GameMove accept_move(const Table *table, const char *text) {
    GameMove move = 0;
    char reason[GAME_REASON_SIZE] = "";
    bool is_legal = table->game->parse_move(&table->state, text, &move, reason);
    cr_assert(is_legal, "%s was refused: %s", text, reason);
    return move;
}

void table_play(Table *table, const char *moves) {
    while (*moves) {
        char text[GAME_MOVE_TEXT_SIZE] = "";
        size_t length = strcspn(moves, " ");
        cr_assert_lt(length, sizeof text);
        memcpy(text, moves, length);
        table->game->play(&table->state, accept_move(table, text));
        moves += length + strspn(moves + length, " ");
    }
}

int table_count_moves(const Table *table) {
    GameMove moves[GAME_MAX_MOVES];
    return table->game->legal_moves(&table->state, moves);
}

static void expect_text(const char *actual, const char *expected) {
    cr_assert(strcmp(actual, expected) == 0, "expected:\n%s\ngot:\n%s", expected, actual);
}

void table_expect_moves(const Table *table, const char *prefix, const char *expected) {
    char listed[GAME_MAX_MOVES * GAME_MOVE_TEXT_SIZE];
    TextBuffer buffer = text_begin(listed, sizeof listed);
    GameMove moves[GAME_MAX_MOVES];
    int count = table->game->legal_moves(&table->state, moves);
    for (int i = 0; i < count; i++) {
        char text[GAME_MOVE_TEXT_SIZE];
        table->game->format_move(moves[i], text);
        if (strncmp(text, prefix, strlen(prefix)) == 0)
            text_append(&buffer, "%s%s", buffer.length ? " " : "", text);
    }
    expect_text(listed, expected);
}

void table_expect_reading(const Table *table, const char *text, const char *canonical) {
    char written[GAME_MOVE_TEXT_SIZE];
    table->game->format_move(accept_move(table, text), written);
    expect_text(written, canonical);
}

void table_expect_refusal(const Table *table, const char *text, const char *expected) {
    GameMove move = 0;
    char reason[GAME_REASON_SIZE] = "";
    bool is_legal = table->game->parse_move(&table->state, text, &move, reason);
    cr_assert_not(is_legal, "\"%s\" was accepted", text);
    expect_text(reason, expected);
}

void table_expect_member(const Table *table, const char *name, const char *expected) {
    json_t *description = table_describe(table);
    char text[GAME_DRAWING_SIZE] = "";
    json_dumpb(json_object_get(description, name), text, sizeof text - 1,
               JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(description);
    for (char *quote = strchr(text, '"'); quote; quote = strchr(quote, '"'))
        *quote = '\'';
    expect_text(text, expected);
}

void table_expect_drawing(const Table *table, const char *expected) {
    char drawing[GAME_DRAWING_SIZE];
    table->game->draw(&table->state, drawing);
    expect_text(drawing, expected);
}

void table_expect_end(const Table *table, const char *reason, Side winner) {
    GameResult result = table->game->result(&table->state);
    expect_text(result.reason ? result.reason : "a live game", reason);
    cr_assert_eq(result.winner, winner);
    cr_assert_eq(table_count_moves(table), 0);
    table_expect_refusal(table, "a1", "the game is over");
}

void table_expect_live(const Table *table) {
    cr_assert_null(table->game->result(&table->state).reason);
    cr_assert_gt(table_count_moves(table), 0);
}
