/* The figures are tuned so that each level scores well over 65% against the one below, as
 * docs/computer.md measures. */
#include "rules/engine/levels.h"

const Ladder LADDERS[] = {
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
