/* A match drawn for a terminal. */
#include <inttypes.h>

#include "api/match_view.h"

enum { LINE_WIDTH = 78 };

static void draw_side(Buffer *out, const MatchRecord *record, Side side,
                      const Viewpoint *viewpoint) {
    const Match *match = &record->match;
    const char *separator = " ";
    buffer_format(out, "%s:", side_name(side));
    for (const Seat *seat = match->seats; seat < match->seats + match->seat_count; seat++) {
        if (seat->side != side)
            continue;
        const char *note = seat->player == viewpoint->viewer ? " (you)" : "";
        buffer_format(out, "%s%s%s", separator, match_record_person(record, seat->player)->name,
                      seat->taken ? note : " (invited)");
        separator = ", ";
    }
    if (match_open_places(match, side) > 0)
        buffer_format(out, "%s(%d open)", separator, match_open_places(match, side));
    if (clock_is_timed(&match->clock.control)) {
        int64_t tenths = match_left_ms(match, side, viewpoint->now_ms) / 100;
        buffer_format(out, "  %" PRId64 ":%02d:%02d.%d", tenths / 36000, (int)(tenths / 600 % 60),
                      (int)(tenths / 10 % 60), (int)(tenths % 10));
    }
    buffer_text(out, "\n");
}

static void draw_legal_moves(Buffer *out, const Match *match) {
    GameMove moves[GAME_MAX_MOVES];
    int count = match->game->legal_moves(&match->state, moves);
    size_t line_start = out->size;
    buffer_text(out, "Legal moves:");
    for (int i = 0; i < count; i++) {
        char text[GAME_MOVE_TEXT_SIZE];
        if (out->size - line_start + match->game->format_move(moves[i], text) >= LINE_WIDTH) {
            buffer_text(out, "\n ");
            line_start = out->size - 1;
        }
        buffer_format(out, " %s", text);
    }
    buffer_text(out, "\n");
}

static void draw_status(Buffer *out, const MatchRecord *record) {
    const Match *match = &record->match;
    if (match_awaits_start(match)) {
        buffer_text(out, "Waiting for its creator to start it.\n");
    } else if (match->status == MATCH_WAITING) {
        buffer_text(out, "Waiting for players.\n");
    } else if (match->status == MATCH_ABORTED) {
        buffer_format(out, "The match was aborted.\nReason: %s.\n",
                      ABORT_REASON_NAMES[record->abort_reason]);
    } else if (match->status == MATCH_ACTIVE) {
        if (match->draw_offer != SIDE_NONE)
            buffer_format(out, "%s offers a draw.\n", side_name(match->draw_offer));
        buffer_format(out, "%s to move.\n", side_name(match_turn(match)));
        draw_legal_moves(out, match);
    } else if (match->winner != SIDE_NONE) {
        buffer_format(out, "%s wins (%s).\n", side_name(match->winner), match->reason);
        if (record->resign_cause)
            buffer_format(out, "Cause: %s.\n", RESIGN_CAUSE_NAMES[record->resign_cause]);
    } else {
        buffer_format(out, "%s (%s).\n",
                      match_outcome(match, SIDE_X) == OUTCOME_DRAWN ? "Draw" : "Both sides lose",
                      match->reason);
    }
    if (record->annulment.at)
        buffer_text(out, "A moderator has annulled it, so it counts in no score.\n");
}

void match_draw(Buffer *out, const MatchRecord *record, const Match *past,
                const Viewpoint *viewpoint) {
    const Match *shown = past ? past : &record->match;
    char drawing[GAME_DRAWING_SIZE], move[GAME_MOVE_TEXT_SIZE];
    buffer_format(out, "%s, match %s, ply %d", shown->game->name, record->id, shown->ply);
    if (past)
        buffer_format(out, " of %d", record->match.ply);
    if (shown->ply > 0) {
        shown->game->format_move(shown->last_move, move);
        buffer_format(out, ", after %s", move);
    }
    buffer_text(out, "\n");
    draw_side(out, record, SIDE_X, viewpoint);
    draw_side(out, record, SIDE_O, viewpoint);
    shown->game->draw(&shown->state, drawing);
    buffer_format(out, "\n%s\n", drawing);
    if (!past)
        draw_status(out, record);
}
