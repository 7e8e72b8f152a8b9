#include "server/features/computer/review_view.h"

#include "api/emit.h"

enum { TENTH = VERDICT_SCALE / 10, DECIMALS = 4 };

/* NULL for a move that lost little. */
static const char *judgement_of(const Verdict *verdict) {
    int loss = verdict->best_value - verdict->value;
    return loss >= 3 * TENTH   ? "blunder"
           : loss >= 2 * TENTH ? "mistake"
           : loss >= TENTH     ? "inaccuracy"
                               : NULL;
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
        emit_real(out, "value", (double)verdict->value / VERDICT_SCALE, DECIMALS);
        emit_text(out, "best_move", verdict->best_move);
        emit_real(out, "best_value", (double)verdict->best_value / VERDICT_SCALE, DECIMALS);
        emit_text(out, "judgement", judgement_of(verdict));
        emit_object_end(out);
    }
    emit_list_end(out);
    emit_null(out, "next_cursor");
    emit_object_end(out);
}
