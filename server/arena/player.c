#include "server/arena/player.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "api/match_view.h"
#include "api/opening.h"
#include "common/number.h"
#include "rules/engine/searcher.h"
#include "rules/games/tempest.h"
#include "server/arena/baseline.h"
#include "server/base/now.h"
#include "server/programs/awake.h"

static const char *const PREFIXES[] = {
    [PLAYER_LEVEL] = "level:",       [PLAYER_SEARCH] = "search:", [PLAYER_NODES] = "nodes:",
    [PLAYER_BASELINE] = "baseline:", [PLAYER_RANDOM] = "random",  [PLAYER_PROGRAM] = "program:",
    [PLAYER_JSON] = "json:",
};

static char *argument_of(const Player *player) {
    return player->name + strlen(PREFIXES[player->kind]);
}

static Protocol protocol_of(const Player *player) {
    return player->kind == PLAYER_JSON ? PROTOCOL_JSON : PROTOCOL_CODINGAME;
}

const char *player_read(Player *player, char *name, const Game *game, bool cpu_time) {
    static const char UNKNOWN[] = "is not a player. One is level:N, search:MS, nodes:N, random, "
                                  "baseline:MS, program:COMMAND or json:COMMAND";
    *player = (Player){name, .uses_cpu_time = cpu_time};
    while (strncmp(name, PREFIXES[player->kind], strlen(PREFIXES[player->kind])) != 0)
        if (player->kind++ == PLAYER_JSON)
            return UNKNOWN;
    const char *argument = argument_of(player);
    if (player->kind == PLAYER_RANDOM)
        return *argument ? UNKNOWN : NULL;
    if (player_is_program(player)) {
        player->uses_cpu_time = false;
        return !*argument ? "needs a command"
               : protocol_plays(protocol_of(player), game->word.id)
                   ? NULL
                   : "plays only ultimate. For other games, use json:COMMAND";
    }
    if (player->kind == PLAYER_LEVEL)
        return number_read(argument, 1, ENGINE_LEVELS, &player->amount)
                   ? NULL
                   : "is not a player. Levels go from 1 to 8";
    if (!number_read(argument, 1, NUMBER_MAX, &player->amount))
        return "is not a player. It needs a whole number from 1 up";
    return player->kind == PLAYER_BASELINE && game != &TEMPEST_GAME ? "plays only tempest" : NULL;
}

int64_t player_now_us(const Player *player) {
    return player->uses_cpu_time ? now_read_us(CLOCK_THREAD_CPUTIME_ID) : awake_us();
}

typedef struct {
    Contender *contender;
    int64_t end_ms;
} Asking;

static ProgramStatus await_move(const Asking *asking, const Match *position, GameMove *move) {
    Program *program = &asking->contender->program;
    Protocol protocol = protocol_of(asking->contender->player);
    ProgramStatus status = protocol_await_move(
        program, protocol, MAX(asking->end_ms - awake_ms(), 0), asking->contender->halt->event);
    char reason[GAME_REASON_SIZE];
    if (status == PROGRAM_OK &&
        !position->game->parse_move(&position->state, program->move, move, reason))
        return protocol_refuse_move(program, protocol, reason);
    return status;
}

static ProgramStatus offer(const Asking *asking, const Match *position, const GameMove *moves,
                           int count, GameMove *move) {
    char texts[GAME_MAX_MOVES][GAME_MOVE_TEXT_SIZE], last[GAME_MOVE_TEXT_SIZE];
    const char *offered[GAME_MAX_MOVES];
    for (int i = 0; i < count; i++) {
        position->game->format_move(moves[i], texts[i]);
        offered[i] = texts[i];
    }
    if (position->ply)
        position->game->format_move(position->last_move, last);
    ProgramStatus status = protocol_ask_codingame(&asking->contender->program,
                                                  position->ply ? last : NULL, offered, count);
    return status == PROGRAM_OK ? await_move(asking, position, move) : status;
}

/* On its first move's clock, as on a server. */
static ProgramStatus lead_through_opening(const Asking *asking, const MatchRecord *game) {
    Match position = game->match;
    match_rewind(&position);
    char text[GAME_MOVE_TEXT_SIZE], reason[GAME_REASON_SIZE];
    for (const char *moves = game->moves; match_next_move_text(&moves, text);) {
        Match before = position;
        match_replay_move(&position, text, reason);
        GameMove answer = position.last_move;
        ProgramStatus status = before.ply % 2 == game->match.ply % 2
                                   ? offer(asking, &before, &position.last_move, 1, &answer)
                                   : PROGRAM_OK;
        if (status != PROGRAM_OK)
            return status;
        Program *program = &asking->contender->program;
        if ((asking->contender->keeps_own_board = answer != position.last_move))
            return program_fail(program, PROGRAM_ILLEGAL,
                                "played %s, though the opening offered it only %s", program->move,
                                text);
    }
    return PROGRAM_OK;
}

static ProgramStatus tell_json(Program *program, const MatchRecord *game) {
    const Match *match = &game->match;
    Buffer line = {0};
    match_emit_fixed(&line, game, NULL);
    moves_emit(&line, "moves", game->moves);
    match_emit_live(&line, game,
                    &(Viewpoint){match->seats[match_turn(match)].player, now_wall_ms(),
                                 match->clock.started_ms});
    buffer_text(&line, "\n");
    ProgramStatus status = program_tell(program, line.data, line.size);
    buffer_free(&line);
    return status;
}

static ProgramStatus ask_program(Contender *contender, const MatchRecord *game, int64_t patience_ms,
                                 GameMove *move) {
    const Match *match = &game->match;
    Asking asking = {contender, awake_ms() + patience_ms};
    Program *program = &contender->program;
    bool is_first = !program->pid;
    ProgramStatus status =
        is_first ? program_start_script(program, argument_of(contender->player), (char *[]){NULL})
                 : PROGRAM_OK;
    if (status != PROGRAM_OK)
        return status;
    if (contender->player->kind == PLAYER_JSON)
        return (status = tell_json(program, game)) == PROGRAM_OK ? await_move(&asking, match, move)
                                                                 : status;
    if (is_first && (status = lead_through_opening(&asking, game)) != PROGRAM_OK)
        return status;
    GameMove moves[GAME_MAX_MOVES];
    return offer(&asking, match, moves, match->game->legal_moves(&match->state, moves), move);
}

typedef struct {
    const Contender *contender;
    int64_t end_us; /* 0 for no limit */
} Deadline;

static bool is_past(void *context) {
    const Deadline *deadline = context;
    return deadline->contender->halt->is_set ||
           (deadline->end_us && player_now_us(deadline->contender->player) >= deadline->end_us);
}

/* A level minds its clock as on a server. The others take what their names say. */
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
    Deadline deadline = {contender, time_ms < 0 ? 0 : player_now_us(player) + time_ms * 1000};
    SearchLimits limits = {{is_past, &deadline, seed, match_turn(match)},
                           .max_nodes =
                               player->kind == PLAYER_NODES ? (uint64_t)player->amount : 0};
    if (player->kind == PLAYER_LEVEL)
        return engine_choose_valued(contender->engine, match->game, &match->state,
                                    (int)player->amount, &limits.terms);
    EngineAnalysis analysis;
    if (player->kind == PLAYER_BASELINE)
        baseline_search(&match->state, &limits, &analysis);
    else
        engine_search(contender->engine, match->game, &match->state, &limits, &analysis);
    contender->nodes += analysis.nodes;
    return analysis.candidates[0];
}

ProgramStatus player_choose(Contender *contender, const MatchRecord *game, uint64_t seed,
                            int64_t patience_ms, EngineCandidate *choice) {
    const Match *match = &game->match;
    GameMove moves[GAME_MAX_MOVES];
    *choice = (EngineCandidate){.value = NAN};
    if (player_is_program(contender->player))
        return ask_program(contender, game, patience_ms, &choice->move);
    if (contender->player->kind == PLAYER_RANDOM)
        choice->move = moves[random_below(
            &(Random){seed}, (uint32_t)match->game->legal_moves(&match->state, moves))];
    else
        *choice = think(contender, match, seed);
    return contender->halt->is_set ? PROGRAM_WOKEN : PROGRAM_OK;
}
