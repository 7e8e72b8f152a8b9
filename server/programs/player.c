#include "server/programs/player.h"

#include <math.h>
#include <sys/param.h>

#include "api/match_view.h"
#include "api/opening.h"
#include "common/now.h"
#include "rules/engine/searcher.h"
#include "server/base/awake.h"
#include "server/programs/halt.h"

int64_t player_now_us(const Contender *contender) {
    const Player *player = contender->player;
    if (player_is_sandboxed(player))
        return program_charged_us(&contender->program);
    if (player->timing == TIMED_BY_NONE)
        return 0;
    return player->timing == TIMED_BY_CPU ? now_read_us(CLOCK_THREAD_CPUTIME_ID) : awake_us();
}

static ProgramStatus await_move(Contender *contender, const Match *position, GameMove *move) {
    Program *program = &contender->program;
    Protocol protocol = player_protocol(contender->player);
    int64_t now_us = player_is_sandboxed(contender->player) ? player_now_us(contender) : awake_us();
    ProgramStatus status = protocol_await_move(
        program, protocol, MAX(contender->end_us - now_us, 0) / 1000, contender->cancel);
    char reason[GAME_REASON_SIZE];
    if (status == PROGRAM_OK &&
        !position->game->parse_move(&position->state, program->move, move, reason))
        return protocol_refuse_move(program, protocol, reason);
    return status;
}

/* One turn of CodinGame's protocol. */
static ProgramStatus offer(Contender *contender, const Match *position, const GameMove *moves,
                           int count, GameMove *move) {
    char texts[GAME_MAX_MOVES][GAME_MOVE_TEXT_SIZE], last[GAME_MOVE_TEXT_SIZE];
    const char *offered[GAME_MAX_MOVES];
    for (int i = 0; i < count; i++) {
        position->game->format_move(moves[i], texts[i]);
        offered[i] = texts[i];
    }
    if (position->ply)
        position->game->format_move(position->last_move, last);
    ProgramStatus status =
        protocol_ask_codingame(&contender->program, position->ply ? last : NULL, offered, count);
    return status == PROGRAM_OK ? await_move(contender, position, move) : status;
}

/* That protocol cannot set a position, so each of the program's turns in the opening is offered
 * with only the move that was played. This is on its first move's clock, as on a server. */
static ProgramStatus lead_through_opening(Contender *contender, const MatchRecord *game) {
    Match position = game->match;
    match_rewind(&position);
    char text[GAME_MOVE_TEXT_SIZE], reason[GAME_REASON_SIZE];
    for (const char *moves = game->moves; match_next_move_text(&moves, text);) {
        Match before = position;
        match_replay_move(&position, text, reason);
        GameMove answer = position.last_move;
        ProgramStatus status = before.ply % 2 == game->match.ply % 2
                                   ? offer(contender, &before, &position.last_move, 1, &answer)
                                   : PROGRAM_OK;
        if (status != PROGRAM_OK)
            return status;
        Program *program = &contender->program;
        if ((contender->keeps_own_board = answer != position.last_move))
            return program_fail(program, PROGRAM_ILLEGAL,
                                "played %s, though the opening offered it only %s", program->move,
                                text);
    }
    return PROGRAM_OK;
}

static ProgramStatus ask_json(Contender *contender, const MatchRecord *game, GameMove *move) {
    const Match *match = &game->match;
    Buffer line = {0};
    match_emit_fixed(&line, game, NULL);
    moves_emit(&line, "moves", game->moves);
    match_emit_live(&line, game,
                    &(Viewpoint){match->seats[match_turn(match)].player, now_wall_ms(),
                                 match->clock.started_ms});
    buffer_text(&line, "\n");
    ProgramStatus status = program_tell(&contender->program, line.data, line.size);
    buffer_free(&line);
    return status == PROGRAM_OK ? await_move(contender, match, move) : status;
}

static ProgramStatus ask_program(Contender *contender, const MatchRecord *game, GameMove *move) {
    const Match *match = &game->match;
    const Player *player = contender->player;
    Program *program = &contender->program;
    bool is_new = !program->pid;
    ProgramStatus status = PROGRAM_OK;
    if (is_new)
        status = player->launch ? program_launch(program, player->launch)
                                : program_start_script(program, player->command, (char *[]){NULL});
    /* Before it is told the turn, so that the deadline which it reads is right. */
    if (status == PROGRAM_OK)
        status = program_begin_turn(program, contender->cancel);
    if (status == PROGRAM_OK && is_new && player->kind == PLAYER_PROGRAM)
        status = lead_through_opening(contender, game);
    if (status != PROGRAM_OK)
        return status;
    if (player->kind == PLAYER_JSON)
        return ask_json(contender, game, move);
    GameMove moves[GAME_MAX_MOVES];
    return offer(contender, match, moves, match->game->legal_moves(&match->state, moves), move);
}

static bool is_past(void *context) {
    const Contender *contender = context;
    return halt_is_set() || (contender->end_us && player_now_us(contender) >= contender->end_us);
}

/* A level minds its clock as on a server. The others take what their names say. -1 is no limit. */
static int64_t allowed_ms(const Player *player, const Match *match) {
    const ClockControl *control = &match->clock.control;
    if (player->kind != PLAYER_LEVEL)
        return player->kind == PLAYER_NODES ? -1 : player->amount;
    if (!clock_is_timed(control))
        return -1;
    return engine_allot_ms((int)player->amount, match->clock.left_ms[match_turn(match)],
                           control->per_move_ms + control->increment_ms);
}

static EngineCandidate think(Contender *contender, const Match *match, uint64_t seed) {
    const Player *player = contender->player;
    int64_t time_ms = allowed_ms(player, match);
    contender->end_us = time_ms < 0 ? 0 : player_now_us(contender) + time_ms * 1000;
    SearchLimits limits = {{is_past, contender, seed, match_turn(match)},
                           .max_nodes =
                               player->kind == PLAYER_NODES ? (uint64_t)player->amount : 0};
    if (player->kind == PLAYER_LEVEL)
        return engine_choose_valued(contender->engine, match->game, &match->state,
                                    (int)player->amount, &limits.terms);
    EngineAnalysis analysis;
    if (player->kind == PLAYER_BASELINE)
        engine_searcher(match->game)->baseline(&match->state, &limits, &analysis);
    else
        engine_search(contender->engine, match->game, &match->state, &limits, &analysis);
    contender->nodes += analysis.nodes;
    return analysis.candidates[0];
}

ProgramStatus player_choose(Contender *contender, const MatchRecord *game, uint64_t seed,
                            EngineCandidate *choice) {
    const Match *match = &game->match;
    GameMove moves[GAME_MAX_MOVES];
    *choice = (EngineCandidate){.value = NAN};
    if (player_is_program(contender->player)) {
        ProgramStatus status = ask_program(contender, game, &choice->move);
        ProgramStatus ending = program_end_turn(&contender->program);
        return status == PROGRAM_OK ? ending : status;
    }
    if (contender->player->kind == PLAYER_RANDOM)
        choice->move = moves[random_below(
            &(Random){seed}, (uint32_t)match->game->legal_moves(&match->state, moves))];
    else
        *choice = think(contender, match, seed);
    return halt_is_set() ? PROGRAM_WOKEN : PROGRAM_OK;
}
