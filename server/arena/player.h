/* A contestant as the command line names it, and one of its turns. */
#ifndef MORPION_SERVER_ARENA_PLAYER_H
#define MORPION_SERVER_ARENA_PLAYER_H

#include <stdatomic.h>

#include "rules/engine/engine.h"
#include "server/programs/protocol.h"

typedef enum {
    PLAYER_LEVEL,
    PLAYER_SEARCH,
    PLAYER_NODES,
    PLAYER_BASELINE,
    PLAYER_RANDOM,
    PLAYER_PROGRAM,
    PLAYER_JSON
} PlayerKind;

typedef struct {
    char *name;
    PlayerKind kind;
    long amount; /* the level, milliseconds or nodes */
    bool uses_cpu_time;
} Player;

/* Returns NULL, or what is wrong with `name`. `cpu_time` does not apply to a program. */
const char *player_read(Player *player, char *name, const Game *game, bool cpu_time);

/* The clock that times it. */
int64_t player_now_us(const Player *player);

static inline bool player_is_program(const Player *player) {
    return player->kind >= PLAYER_PROGRAM;
}

/* Ends every turn at once. */
typedef struct {
    atomic_bool is_set;
    int event; /* readable from then on */
} Halt;

/* A player in one game. */
typedef struct {
    const Player *player;
    Engine *engine; /* unless it is a program */
    const Halt *halt;
    Program program;
    uint64_t nodes;
    bool keeps_own_board; /* it has answered the opening with a legal move of its own */
} Contender;

/* Only a program can fail, and `program.error` then says how. It starts on its first turn, and is
 * given `patience_ms`. The value is NAN unless a search has found one. */
ProgramStatus player_choose(Contender *contender, const MatchRecord *game, uint64_t seed,
                            int64_t patience_ms, EngineCandidate *choice);

#endif
