#include "server/features/puzzles/view.h"

#include "api/emit.h"
#include "api/game_view.h"
#include "api/opening.h"
#include "api/times.h"

void puzzle_emit(Buffer *out, const PuzzleRecord *record) {
    emit_object(out, NULL);
    emit_text(out, "id", record->id);
    emit_text(out, "game", record->slot.game->word.id);
    game_emit_options(out, record->slot.game, &record->options);
    moves_emit(out, "moves", record->moves);
    emit_integer(out, "plies", record->plies);
    if (record->slot.shelf == DAILY_SHELF) {
        char day[TIME_TEXT_SIZE];
        time_format((int64_t)record->slot.place * DAY_MS, day);
        day[strlen("1970-01-01")] = '\0';
        emit_text(out, "day", day);
    }
    emit_object_end(out);
}

void puzzle_emit_solution(Buffer *out, const Game *game, const PuzzleSolution *solution) {
    char moves[PUZZLE_MAX_PLIES * GAME_MOVE_TEXT_SIZE];
    puzzle_format_moves(game, solution->lines[0].moves, solution->plies, moves);
    emit_object(out, NULL);
    moves_emit(out, "moves", moves);
    emit_object_end(out);
}

void puzzle_emit_verdict(Buffer *out, const Game *game, PuzzleStatus status, GameMove reply) {
    static const char *const NAMES[] = {
        [PUZZLE_CONTINUE] = "continue", [PUZZLE_SOLVED] = "solved", [PUZZLE_WRONG] = "wrong"};
    char move[GAME_MOVE_TEXT_SIZE] = "";
    if (status == PUZZLE_CONTINUE)
        game->format_move(reply, move);
    emit_object(out, NULL);
    emit_text(out, "status", NAMES[status]);
    emit_text_or_null(out, "reply", move);
    emit_object_end(out);
}
