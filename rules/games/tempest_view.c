/* Describes and draws Tempest's positions. */
#include "rules/games/tempest_text.h"

#include "rules/games/tempest.h"
#include "rules/games/text.h"

static char mark_square(const TempestPosition *position, int square) {
    for (int owner = 0; owner <= TEMPEST_NEUTRAL; owner++)
        if (grid_has(position->pawns[owner], square))
            return "xon"[owner];
    return '.';
}

static const char *name_tile(const TempestPosition *position, int square) {
    return TEMPEST_TILES[tempest_tile_name(position, square)].id;
}

static const char *name_effect(const TempestPosition *position, int square) {
    return TEMPEST_TILES[tempest_tile_effect(position, square)].id;
}

static void describe_tiles(const TempestPosition *position, StateWriter *writer) {
    writer->begin_list(writer, "tiles");
    for (int square = 0; square < GRID_SQUARES; square++)
        writer->text(writer, NULL, name_tile(position, square));
    writer->end_list(writer);
    writer->begin_list(writer, "face_down");
    for (unsigned squares = position->face_down; squares;)
        writer->text(writer, NULL, tempest_name_part(grid_pop(&squares)));
    writer->end_list(writer);
}

static void describe_grid(const TempestPosition *position, StateWriter *writer) {
    writer->begin_list(writer, "grid");
    for (int row = 0; row < GRID_WIDTH; row++) {
        char marks[GRID_WIDTH + 1] = "";
        for (int column = 0; column < GRID_WIDTH; column++)
            marks[column] = mark_square(position, row * GRID_WIDTH + column);
        writer->text(writer, NULL, marks);
    }
    writer->end_list(writer);
}

void tempest_describe(const GameState *state, StateWriter *writer) {
    TempestPosition position = tempest_load(state);
    describe_tiles(&position, writer);
    describe_grid(&position, writer);
    writer->begin_group(writer, "score");
    writer->number(writer, "x", position.score[SIDE_X]);
    writer->number(writer, "o", position.score[SIDE_O]);
    writer->end_group(writer);
    bool is_fated = position.must_move != TEMPEST_NONE;
    writer->text(writer, "must_move", is_fated ? tempest_name_part(position.must_move) : NULL);
    writer->begin_list(writer, "effects");
    for (int square = 0; square < GRID_SQUARES; square++)
        writer->text(writer, NULL, name_effect(&position, square));
    writer->end_list(writer);
}

static void draw_square(const TempestPosition *position, int square, TextBuffer *buffer) {
    char label[sizeof "(translation)"];
    TextBuffer label_buffer = text_begin(label, sizeof label);
    text_append(&label_buffer, grid_has(position->face_down, square) ? "(%s)" : "%s",
                name_tile(position, square));
    text_append(buffer, " %c %-13s |", mark_square(position, square), label);
}

static void draw_notes(const TempestPosition *position, TextBuffer *buffer) {
    text_append(buffer, "score: x %d, o %d\n", position->score[SIDE_X], position->score[SIDE_O]);
    if (position->face_down)
        text_append(buffer, "tiles in brackets are face down\n");
    if (position->must_move != TEMPEST_NONE)
        text_append(buffer, "fate names the pawn on %s\n", tempest_name_part(position->must_move));
}

static void draw_variant(const TempestPosition *position, TextBuffer *buffer) {
    if (position->points != TEMPEST_PRINTED_POINTS)
        text_append(buffer, "winning score: %d\n", position->points);
    for (int square = 0; square < GRID_SQUARES; square++) {
        TempestTile effect = tempest_tile_effect(position, square);
        if (effect != tempest_tile_name(position, square))
            text_append(buffer, "%s %s %s\n", name_tile(position, square),
                        effect == TILE_NONE ? "is" : "acts as", name_effect(position, square));
    }
    if (position->last_ply < position->max_plies && !tempest_is_over(position))
        text_append(buffer, "plies left unless a score rises: %d\n",
                    position->last_ply - position->ply);
}

void tempest_draw(const GameState *state, char drawing[GAME_DRAWING_SIZE]) {
    static const char border[] = "  +-----------------+-----------------+-----------------+\n";
    TempestPosition position = tempest_load(state);
    TextBuffer buffer = text_begin(drawing, GAME_DRAWING_SIZE);
    text_append(&buffer, "    a                 b                 c\n%s", border);
    for (int row = 0; row < GRID_WIDTH; row++) {
        text_append(&buffer, "%d |", row + 1);
        for (int column = 0; column < GRID_WIDTH; column++)
            draw_square(&position, row * GRID_WIDTH + column, &buffer);
        text_append(&buffer, "\n%s", border);
    }
    draw_notes(&position, &buffer);
    draw_variant(&position, &buffer);
}
