#include "server/features/computer/analysis_view.h"

#include <math.h>

#include "api/emit.h"
#include "api/game_view.h"

double analysis_shown_value(double value) {
    return value == 0 || value == 1 ? value : fmin(fmax(value, 0.0001), 0.9999);
}

void analysis_emit(Buffer *out, const Match *position, const EngineAnalysis *analysis) {
    const Game *game = position->game;
    char move[GAME_MOVE_TEXT_SIZE] = "";
    emit_object(out, NULL);
    if (analysis->count)
        game->format_move(analysis->candidates[0].move, move);
    emit_text_or_null(out, "best_move", move);
    emit_list(out, "candidates");
    for (int i = 0; i < analysis->count; i++) {
        game->format_move(analysis->candidates[i].move, move);
        emit_object(out, NULL);
        emit_text(out, "move", move);
        emit_real(out, "value", analysis_shown_value(analysis->candidates[i].value), 4);
        emit_object_end(out);
    }
    emit_list_end(out);
    emit_integer(out, "nodes", (int64_t)analysis->nodes);
    emit_integer(out, "depth", analysis->depth);
    game_emit_options(out, game, &position->options);
    game_emit_result(out, game->result(&position->state));
    emit_object_end(out);
}
