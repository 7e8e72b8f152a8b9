/* A player of the arena or the lab, which is a program or the computer, and one of its turns. */
#ifndef MORPION_SERVER_PROGRAMS_PLAYER_H
#define MORPION_SERVER_PROGRAMS_PLAYER_H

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
    int number; /* from 0. No two players of one game have the same */
    PlayerKind kind;
    long amount; /* the level, milliseconds or nodes */
    const char *name, *command;
    /* What its turns are timed by. None is for games without a clock, whose times nobody reads. */
    enum { TIMED_AWAKE, TIMED_BY_CPU, TIMED_BY_NONE } timing;
    /* It begins each game with an empty memory, so that the seed alone decides its moves. */
    bool forgets;
    const Launch *launch; /* if not NULL, it starts the program in place of `command` */
} Player;

static inline bool player_is_program(const Player *player) {
    return player->kind >= PLAYER_PROGRAM;
}

static inline Protocol player_protocol(const Player *player) {
    return player->kind == PLAYER_JSON ? PROTOCOL_JSON : PROTOCOL_CODINGAME;
}

/* In a match, where 0 is nobody. */
static inline PlayerKey player_key(const Player *player) {
    return player->number + 1;
}

static inline bool player_is_sandboxed(const Player *player) {
    return player->launch && player->launch->is_sandboxed;
}

/* A player in one game. */
typedef struct {
    const Player *player;
    Engine *engine;  /* unless it is a program */
    int cancel;      /* a descriptor that ends a program's turn when readable */
    Program program; /* if it is one */
    int64_t end_us;  /* when this turn's time is up, on the player's clock; 0 for never */
    uint64_t nodes;
    bool keeps_own_board; /* it has answered the opening with a legal move of its own */
} Contender;

/* The clock that times it. */
int64_t player_now_us(const Contender *contender);

/* Only a program can fail, and `program.error` then says how. It starts on its first turn, and is
 * waited for until `end_us`. The computer sets that by itself. PROGRAM_WOKEN is a halt. The value
 * is NAN unless a search has found one. */
ProgramStatus player_choose(Contender *contender, const MatchRecord *game, uint64_t seed,
                            EngineCandidate *choice);

#endif
