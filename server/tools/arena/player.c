#include "server/tools/arena/player.h"

#include <math.h>
#include <string.h>

#include "rules/games/tempest.h"
#include "rules/games/ultimate.h"
#include "rules/random.h"
#include "server/tools/arena/baseline.h"
#include "server/tools/arena/number.h"

enum { PROGRAM_PATIENCE_MS = 10000 };

static const char *const PREFIXES[] = {
    [PLAYER_LEVEL] = "level:",       [PLAYER_SEARCH] = "search:", [PLAYER_NODES] = "nodes:",
    [PLAYER_BASELINE] = "baseline:", [PLAYER_RANDOM] = "random",  [PLAYER_PROGRAM] = "program:",
};

static char *argument_of(const Player *player) {
    return player->name + strlen(PREFIXES[player->kind]);
}

static bool read_name(Player *player) {
    while (strncmp(player->name, PREFIXES[player->kind], strlen(PREFIXES[player->kind])) != 0)
        if (player->kind++ == PLAYER_PROGRAM)
            return false;
    const char *argument = argument_of(player);
    if (player->kind == PLAYER_RANDOM || player->kind == PLAYER_PROGRAM)
        return (player->kind == PLAYER_RANDOM) == (*argument == '\0');
    long max = player->kind == PLAYER_LEVEL ? ENGINE_LEVELS : NUMBER_MAX;
    return number_read(argument, 1, max, &player->amount);
}

const char *player_open(Player *player, char *name, const Game *game, clockid_t clock) {
    *player = (Player){.name = name, .clock = clock};
    if (!read_name(player))
        return "is not a player";
    if (player->kind == PLAYER_BASELINE && game != &TEMPEST_GAME)
        return "plays only tempest";
    if (player->kind == PLAYER_PROGRAM) {
        player->clock = CLOCK_MONOTONIC;
        return game == &ULTIMATE_GAME ? NULL : "plays only ultimate";
    }
    player->engine = calloc(1, engine_size());
    return player->engine ? NULL : "does not fit in memory";
}

void player_close(Player *player) {
    free(player->engine);
}

ProgramStatus player_begin_game(Player *player) {
    if (player->kind != PLAYER_PROGRAM)
        return PROGRAM_OK;
    return program_start(&player->program, (char *[]){"sh", "-c", argument_of(player), NULL});
}

void player_end_game(Player *player) {
    program_stop(&player->program);
}

static ProgramStatus ask_program(Player *player, const Board *board, const GameMove *moves,
                                 int count, GameMove *move) {
    char texts[GAME_MAX_MOVES][GAME_MOVE_TEXT_SIZE], last[GAME_MOVE_TEXT_SIZE];
    const char *offered[GAME_MAX_MOVES];
    for (int i = 0; i < count; i++) {
        board->game->format_move(moves[i], texts[i]);
        offered[i] = texts[i];
    }
    board->game->format_move(board->last_move, last);
    ProgramStatus status = program_play(&player->program, board->ply ? last : NULL, offered, count,
                                        PROGRAM_PATIENCE_MS);
    for (int i = 0; i < count && status == PROGRAM_OK; i++)
        if (strcmp(texts[i], player->program.square) == 0)
            *move = moves[i];
    return status;
}

ProgramStatus player_force(Player *player, const Board *board, GameMove move) {
    GameMove answer;
    return player->kind == PLAYER_PROGRAM ? ask_program(player, board, &move, 1, &answer)
                                          : PROGRAM_OK;
}

static double read_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

typedef struct {
    clockid_t clock;
    double end_ms;
} Deadline;

static bool is_past(void *context) {
    const Deadline *deadline = context;
    return read_ms(deadline->clock) >= deadline->end_ms;
}

static GameMove think(Player *player, const Board *board, uint64_t seed) {
    Deadline deadline = {player->clock, read_ms(player->clock) + (double)player->amount};
    SearchLimits limits = {.terms = {.seed = seed, .turn = board->ply % 2 ? SIDE_O : SIDE_X}};
    if (player->kind == PLAYER_LEVEL)
        return engine_choose(player->engine, board->game, &board->state, (int)player->amount,
                             &limits.terms);
    limits.terms.time_is_up = player->kind == PLAYER_NODES ? NULL : is_past;
    limits.terms.context = &deadline;
    limits.max_nodes = player->kind == PLAYER_NODES ? (uint64_t)player->amount : 0;
    EngineAnalysis analysis;
    if (player->kind == PLAYER_BASELINE)
        baseline_search(&board->state, &limits, &analysis);
    else
        engine_search(player->engine, board->game, &board->state, &limits, &analysis);
    player->nodes += analysis.nodes;
    return analysis.candidates[0].move;
}

ProgramStatus player_choose(Player *player, const Board *board, uint64_t seed, GameMove *move) {
    GameMove moves[GAME_MAX_MOVES];
    int count = board->game->legal_moves(&board->state, moves);
    ProgramStatus status = PROGRAM_OK;
    double start_ms = read_ms(player->clock);
    if (player->kind == PLAYER_PROGRAM)
        status = ask_program(player, board, moves, count, move);
    else if (player->kind == PLAYER_RANDOM)
        *move = moves[random_below(&(Random){seed}, (uint32_t)count)];
    else
        *move = think(player, board, seed);
    double spent_ms = read_ms(player->clock) - start_ms;
    player->moves++;
    player->total_ms += spent_ms;
    player->longest_ms = fmax(player->longest_ms, spent_ms);
    return status;
}
