/* The computer player. It allocates nothing and reads no clock: memory, time and chance are passed
 * in. It plays every registered game. */
#ifndef MORPION_RULES_ENGINE_ENGINE_H
#define MORPION_RULES_ENGINE_ENGINE_H

#include "rules/game.h"

enum { ENGINE_LEVELS = 8 };

/* One thread's working memory: engine_size() zeroed bytes from malloc. What a search leaves in it
 * helps the next, of any match and game. */
typedef struct Engine Engine;
size_t engine_size(void);
/* Empties what it knows of one game. From there on, the same calls give the same moves, unless time
 * cuts one short. */
void engine_forget(Engine *engine, const Game *game);

typedef struct {
    /* Asked several times a millisecond; may be NULL. A search finishes its first ply whatever
     * this says, so that it has a move and never misses a win in one. */
    bool (*time_is_up)(void *context);
    void *context;
    uint64_t seed; /* for variety; equal seeds need not give equal moves */
    Side turn;     /* the side to move, which the game interface does not tell */
} EngineTerms;

/* The longest that the level would think, were its clock no object. */
int64_t engine_level_time_ms(int level);
/* The same for a clock with `left_ms` on it, which each move refills by `increment_ms`. For an
 * allowance for each move, pass it as the increment too. It leaves a margin for the move's way. */
int64_t engine_allot_ms(int level, int64_t left_ms, int64_t increment_ms);

/* For both of these the game must not be over. `level` is from 1 to ENGINE_LEVELS. */
GameMove engine_choose(Engine *engine, const Game *game, const GameState *state, int level,
                       const EngineTerms *terms);

typedef struct {
    GameMove move;
    double value; /* the mover's expected score; exactly 1 or 0 only for a proven win or loss */
} EngineCandidate;

typedef struct {
    EngineCandidate candidates[GAME_MAX_MOVES]; /* every legal move, the best first */
    int count;
    int depth; /* in plies */
    uint64_t nodes;
} EngineAnalysis;

/* Goes on until the time is up or everything is proven, so `terms` must have `time_is_up`. */
void engine_analyse(Engine *engine, const Game *game, const GameState *state,
                    const EngineTerms *terms, EngineAnalysis *analysis);

#endif
