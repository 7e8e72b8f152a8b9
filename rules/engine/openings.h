/* Drawing the moves with which a match begins. */
#ifndef MORPION_RULES_ENGINE_OPENINGS_H
#define MORPION_RULES_ENGINE_OPENINGS_H

#include "rules/engine/engine.h"
#include "rules/random.h"

enum { OPENING_MAX_DRAWN_PLIES = 12 };

typedef struct {
    int count;
    GameMove moves[OPENING_MAX_DRAWN_PLIES];
} DrawnOpening;

typedef struct {
    const Game *game;
    GameState start;
    int plies;
    Engine *judge; /* if not NULL, it picks a last move that leaves the sides even */
    bool (*is_used)(void *context, const DrawnOpening *opening);
    void *context;
} OpeningRequest;

/* It never ends the game, and is shorter than asked only if the game is. It is a used one only if
 * none other turns up. With a judge it takes about a millisecond. */
DrawnOpening opening_draw(const OpeningRequest *request, Random *random);

#endif
