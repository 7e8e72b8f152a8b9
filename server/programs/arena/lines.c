#include "server/programs/arena/lines.h"

#include "api/emit.h"
#include "api/game_view.h"
#include "api/history_view.h"

enum { VALUE_DECIMALS = 4 };

static void emit_run(Buffer *out, const Contest *contest) {
    emit_object(out, "run");
    emit_integer(out, "seed", contest->seed);
    emit_list(out, "players");
    for (int i = 0; i < contest->player_count; i++)
        emit_text(out, NULL, contest->players[i].name);
    emit_list_end(out);
    emit_list(out, "sha256");
    for (int i = 0; i < contest->player_count; i++)
        emit_text_or_null(out, NULL, contest->sources[i].sha256);
    emit_list_end(out);
    emit_bool(out, "cpu_time", contest->cpu_time);
    emit_bool(out, "sandbox", contest->is_sandboxed);
    emit_object_end(out);
}

void lines_add_game(Buffer *out, const Contest *contest, const Bout *bout) {
    emit_object(out, NULL);
    history_emit_members(out, &bout->record, bout->timings);
    emit_list(out, "values");
    for (int ply = 0; ply < bout->record.match.ply; ply++)
        emit_real(out, NULL, bout->choices[ply].value, VALUE_DECIMALS);
    emit_list_end(out);
    emit_run(out, contest);
    buffer_text(out, "}\n");
}

void lines_add_positions(Buffer *out, const Bout *bout) {
    const Match *end = &bout->record.match;
    Match position = *end;
    match_rewind(&position);
    char move[GAME_MOVE_TEXT_SIZE], reason[GAME_REASON_SIZE];
    for (const char *moves = bout->record.moves; match_next_move_text(&moves, move);) {
        int ply = position.ply;
        Side side = (Side)(ply % 2);
        emit_object(out, NULL);
        emit_text(out, "id", bout->record.id);
        emit_integer(out, "ply", ply);
        emit_text(out, "game", end->game->word.id);
        game_emit_options(out, end->game, &end->options);
        game_emit_state(out, end->game, &position.state);
        emit_text(out, "turn", side_name(side));
        game_emit_legal_moves(out, end->game, &position.state);
        emit_text(out, "player", ply < end->opening_plies ? NULL : bout->players[side]->name);
        emit_text(out, "move", move);
        emit_real(out, "value", bout->choices[ply].value, VALUE_DECIMALS);
        emit_real(out, "result", bout_half_points(bout, side) / 2.0, 1);
        emit_text(out, "reason", end->reason);
        buffer_text(out, "}\n");
        match_replay_move(&position, move, reason);
    }
}
