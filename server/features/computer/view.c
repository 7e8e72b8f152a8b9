#include "server/features/computer/view.h"

#include "api/emit.h"
#include "api/game_view.h"

enum { TENTH = VERDICT_SCALE / 10, DECIMALS = 4 };

static void emit_value(Buffer *out, const char *name, int scaled) {
    emit_real(out, name, (double)scaled / VERDICT_SCALE, DECIMALS);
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
        emit_value(out, "value", verdict_scale(analysis->candidates[i].value));
        emit_object_end(out);
    }
    emit_list_end(out);
    emit_integer(out, "nodes", (int64_t)analysis->nodes);
    emit_integer(out, "depth", analysis->depth);
    game_emit_options(out, game, &position->options);
    game_emit_result(out, game->result(&position->state));
    emit_object_end(out);
}

/* NULL for a move that lost little. */
static const char *judgement_of(const Verdict *verdict) {
    int loss = verdict->best_value - verdict->value;
    if (loss >= 3 * TENTH)
        return "blunder";
    if (loss >= 2 * TENTH)
        return "mistake";
    return loss >= TENTH ? "inaccuracy" : NULL;
}

void review_emit(Buffer *out, const MatchRecord *record, const Review *review) {
    const char *moves = record->moves;
    emit_object(out, NULL);
    emit_list(out, "items");
    for (int ply = 0; ply < review->count; ply++) {
        const Verdict *verdict = &review->items[ply];
        char move[GAME_MOVE_TEXT_SIZE];
        match_next_move_text(&moves, move);
        emit_object(out, NULL);
        emit_integer(out, "ply", ply);
        emit_text(out, "move", move);
        emit_value(out, "value", verdict->value);
        emit_text(out, "best_move", verdict->best_move);
        emit_value(out, "best_value", verdict->best_value);
        emit_text(out, "judgement", judgement_of(verdict));
        emit_object_end(out);
    }
    emit_list_end(out);
    emit_null(out, "next_cursor");
    emit_object_end(out);
}
