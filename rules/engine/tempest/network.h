/* Tempest's learned estimate: one hidden layer in 16-bit integers. See docs/training.md. */
#ifndef MORPION_RULES_ENGINE_TEMPEST_NETWORK_H
#define MORPION_RULES_ENGINE_TEMPEST_NETWORK_H

#include <stdalign.h>

#include "rules/engine/weights.h"
#include "rules/games/tempest.h"

enum {
    TEMPEST_UNITS = 64,
    TEMPEST_FACES = TEMPEST_EFFECTS + 1, /* a tile's effect, or face down */
    TEMPEST_OWNERS = 4,                  /* nobody, the mover, the other side, neutral */
    TEMPEST_SHAPES = 130,                /* the ways to place up to three pawns */
    TEMPEST_LEADS = 2 * TEMPEST_PRINTED_POINTS - 1,
    TEMPEST_STAGES = 4, /* how near a side is to winning */

    /* Where each kind of weight starts among the rows. The squares' come first. */
    TEMPEST_ROW_SHAPES = GRID_SQUARES * TEMPEST_OWNERS * TEMPEST_FACES,
    TEMPEST_ROW_NEEDS = TEMPEST_ROW_SHAPES + 2 * TEMPEST_SHAPES,
    TEMPEST_ROW_LEADS = TEMPEST_ROW_NEEDS + 2 * TEMPEST_PRINTED_POINTS,
    TEMPEST_ROW_FATES = TEMPEST_ROW_LEADS + TEMPEST_LEADS,
    TEMPEST_ROW_HEADS = TEMPEST_ROW_FATES + GRID_SQUARES + 1,
    TEMPEST_ROW_HEAD_BIASES = TEMPEST_ROW_HEADS + TEMPEST_STAGES * TEMPEST_STAGES,
    TEMPEST_ROWS,

    TEMPEST_INPUTS = GRID_SQUARES + 6,
};

typedef struct {
    alignas(32) int16_t rows[TEMPEST_ROWS][TEMPEST_UNITS];
    uint8_t shapes[GRID_FULL + 1];              /* by pawns: their place among the shapes */
    int16_t stakes[2 * TEMPEST_MAX_POINTS + 1]; /* a point's worth, by what both sides still need */
    bool uses_avx2;
} TempestNetwork;

typedef struct {
    uint16_t rows[TEMPEST_INPUTS];
    int head;
    int race; /* the score that the points alone would give; the network adds to it */
} TempestInputs;

extern const char TEMPEST_WEIGHTS[];

/* `text` is in the stored form. */
void tempest_network_load(TempestNetwork *network, const char *text);

/* Both are for the side to move, in a game that is not over. For the first, neither side may need
 * more points than win the printed game. */
TempestInputs tempest_network_inputs(const TempestNetwork *network,
                                     const TempestPosition *position);
int tempest_network_score(const TempestNetwork *network, const TempestPosition *position);

#endif
