/* People choose an opponent by its level. So when the engine gets stronger, levels 1 to 7 are tuned
 * back to an even score against the last release's, as docs/computer.md measures. */
#include "rules/engine/levels.h"

#include "rules/games/tempest.h"
#include "rules/games/ultimate.h"

static bool is_ultimate_opening(const GameState *state) {
    UltimatePosition position = ultimate_load(state);
    int plies = 0;
    for (int board = 0; board < GRID_SQUARES; board++)
        plies += GRID_SQUARES - grid_count(ultimate_empty_cells(&position, board));
    return plies < 4;
}

static bool is_tempest_opening(const GameState *state) {
    return tempest_load(state).ply < 2;
}

const PlayStyle PLAY_STYLES[] = {
    {
        .searcher = &ULTIMATE_SEARCHER,
        .levels =
            {
                /* depth, nodes, temperature */
                {1, 0, 2.2},
                {1, 0, 0.195},
                {2, 0, 0.11},
                {3, 10000, 0.063},
                {4, 20000, 0.039},
                {0, 350, 0},
                {0, 4000, 0},
                {0, 4000000, 0},
            },
        .is_opening = is_ultimate_opening,
        .opening_temperature = 0.01,
    },
    {
        .searcher = &TEMPEST_SEARCHER,
        .levels =
            {
                {1, 0, 1},
                {1, 0, 0.1},
                {2, 0, 0.08},
                {3, 0, 0.04},
                {4, 0, 0.02},
                {0, 3000, 0},
                {0, 60000, 0},
                {0, 6000000, 0},
            },
        .is_opening = is_tempest_opening,
        .opening_temperature = 0.02,
        .plain_levels = 7,
    },
    {
        .levels =
            {
                /* depth, nodes, temperature */
                {1, 0, 2},
                {2, 0, 0.3},
                {0, 1000, 0},
                {0, 10000, 0},
                {0, 50000, 0},
                {0, 250000, 0},
                {0, 1000000, 0},
                {0, 5000000, 0},
            },
    },
};
