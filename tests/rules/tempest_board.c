#include "tests/rules/tempest_board.h"

#include <criterion/criterion.h>

#include "rules/games/tempest.h"
#include "rules/games/text.h"

static TempestTile read_word(const char **cursor, TempestTile otherwise) {
    for (int tile = 0; tile < TEMPEST_EFFECTS; tile++)
        if (text_skip(cursor, TEMPEST_TILES[tile].id))
            return (TempestTile)tile;
    return otherwise;
}

static uint8_t read_tile(const char **cursor) {
    TempestTile name = read_word(cursor, TILE_CONVERSION);
    return tempest_make_tile(name, text_skip(cursor, "=") ? read_word(cursor, name) : name);
}

static void read_square(TempestPosition *position, int square, const char **cursor) {
    *cursor += strspn(*cursor, " ");
    char pawn = *(*cursor)++;
    for (int owner = 0; owner <= TEMPEST_NEUTRAL; owner++)
        if (pawn == "xon"[owner])
            position->pawns[owner] |= grid_bit(square);
    *cursor += strspn(*cursor, " ");
    if (text_skip(cursor, "("))
        position->face_down |= grid_bit(square);
    position->tiles[square] = read_tile(cursor);
    *cursor += strspn(*cursor, ") ");
    cr_assert(text_skip(cursor, "|"), "cannot read the drawing at: %s", *cursor);
}

Table tempest_board_set_up(int ply, const char *drawing) {
    TempestPosition position = {.ply = (uint16_t)ply,
                                .max_plies = GAME_MAX_PLIES,
                                .max_quiet_plies = GAME_MAX_PLIES,
                                .last_ply = GAME_MAX_PLIES,
                                .points = TEMPEST_PRINTED_POINTS,
                                .must_move = TEMPEST_NONE};
    for (int square = 0; square < GRID_SQUARES; square++)
        read_square(&position, square, &drawing);
    Table table = {.game = &TEMPEST_GAME};
    tempest_store(&table.state, &position);
    return table;
}

void tempest_board_set_score(Table *table, int x, int o) {
    TempestPosition position = tempest_load(&table->state);
    position.score[SIDE_X] = (uint8_t)x;
    position.score[SIDE_O] = (uint8_t)o;
    tempest_store(&table->state, &position);
}

void tempest_board_set_max_plies(Table *table, int max_plies) {
    TempestPosition position = tempest_load(&table->state);
    position.max_plies = (uint16_t)max_plies;
    tempest_set_last_ply(&position);
    tempest_store(&table->state, &position);
}

void tempest_board_set_max_quiet_plies(Table *table, int max_quiet_plies) {
    TempestPosition position = tempest_load(&table->state);
    position.max_quiet_plies = (uint16_t)max_quiet_plies;
    tempest_set_last_ply(&position);
    tempest_store(&table->state, &position);
}

void tempest_board_set_points(Table *table, int points) {
    TempestPosition position = tempest_load(&table->state);
    position.points = (uint8_t)points;
    tempest_store(&table->state, &position);
}

void tempest_board_expect(const Table *table, const char *drawing) {
    TempestPosition position = tempest_load(&table->state);
    Table expected = tempest_board_set_up(position.ply, drawing);
    tempest_board_set_score(&expected, position.score[SIDE_X], position.score[SIDE_O]);
    char expected_drawing[GAME_DRAWING_SIZE];
    expected.game->draw(&expected.state, expected_drawing);
    table_expect_drawing(table, expected_drawing);
}

void tempest_board_expect_score(const Table *table, int x, int o) {
    TempestPosition position = tempest_load(&table->state);
    cr_assert(position.score[SIDE_X] == x && position.score[SIDE_O] == o,
              "the score is %d to %d, not %d to %d", position.score[SIDE_X], position.score[SIDE_O],
              x, o);
}
