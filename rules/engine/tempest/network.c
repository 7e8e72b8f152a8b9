#include "rules/engine/tempest/network.h"

#include <math.h>
#include <stdlib.h>

#define INLINED __attribute__((always_inline)) static inline

void tempest_network_load(TempestNetwork *network, const char *text) {
    for (int row = 0; row < TEMPEST_ROWS; row++)
        text = weights_read(text, network->rows[row], TEMPEST_UNITS);
    for (unsigned pawns = 0, shape = 0; pawns <= GRID_FULL; pawns++)
        if (grid_count(pawns) <= GRID_WIDTH)
            network->shapes[pawns] = (uint8_t)shape++;
    /* As in a random walk. It keeps a point worth having at leads that training seldom saw. */
    for (int needed = 1; needed <= 2 * TEMPEST_MAX_POINTS; needed++)
        network->stakes[needed] = (int16_t)(2 * SCORE_ONE / sqrt(needed));
#ifdef __x86_64__
    network->uses_avx2 = __builtin_cpu_supports("avx2");
#endif
}

static int clamp(int number, int low, int high) {
    return number < low ? low : number > high ? high : number;
}

static int stage_of(int needed) {
    return (needed > 1) + (needed > 2) + (needed > 4);
}

INLINED TempestInputs list_inputs(const TempestNetwork *network, const TempestPosition *position) {
    Side us = tempest_turn(position), them = side_other(us);
    unsigned ours = position->pawns[us], theirs = position->pawns[them];
    unsigned neutral = position->pawns[TEMPEST_NEUTRAL];
    int we_need = tempest_points_needed(position, us);
    int they_need = tempest_points_needed(position, them), lead = they_need - we_need;
    TempestInputs inputs;
    uint16_t *row = inputs.rows;
#pragma GCC unroll 9
    for (int square = 0; square < GRID_SQUARES; square++) {
        int owner = grid_has(ours | neutral, square) + 2 * grid_has(theirs | neutral, square);
        int face = grid_has(position->face_down, square) ? TEMPEST_EFFECTS
                                                         : tempest_tile_effect(position, square);
        *row++ = (uint16_t)((square * TEMPEST_OWNERS + owner) * TEMPEST_FACES + face);
    }
    enum { MOST = TEMPEST_PRINTED_POINTS };
    *row++ = (uint16_t)(TEMPEST_ROW_SHAPES + network->shapes[ours]);
    *row++ = (uint16_t)(TEMPEST_ROW_SHAPES + TEMPEST_SHAPES + network->shapes[theirs]);
    *row++ = (uint16_t)(TEMPEST_ROW_NEEDS + we_need - 1);
    *row++ = (uint16_t)(TEMPEST_ROW_NEEDS + MOST + they_need - 1);
    *row++ = (uint16_t)(TEMPEST_ROW_LEADS + lead + MOST - 1);
    *row = (uint16_t)(TEMPEST_ROW_FATES + clamp(position->must_move, 0, GRID_SQUARES));
    inputs.head = stage_of(we_need) * TEMPEST_STAGES + stage_of(they_need);
    inputs.race = lead * network->stakes[we_need + they_need];
    return inputs;
}

TempestInputs tempest_network_inputs(const TempestNetwork *network,
                                     const TempestPosition *position) {
    return list_inputs(network, position);
}

/* The compiler vectorises this, once for each of its two callers. */
INLINED int score(const TempestNetwork *network, const TempestPosition *position) {
    TempestInputs inputs = list_inputs(network, position);
    const int16_t *weights = network->rows[TEMPEST_ROW_HEADS + inputs.head];
    int32_t output = 0;
    for (int unit = 0; unit < TEMPEST_UNITS; unit++) {
        int16_t sum = 0;
#pragma GCC unroll 16
        for (int input = 0; input < TEMPEST_INPUTS; input++)
            sum = (int16_t)(sum + network->rows[inputs.rows[input]][unit]);
        output += weights_unit_output(sum, weights[unit]);
    }
    /* Past this lead all games were won alike, so the network could not learn to want more. */
    enum { SURE_LEAD = 4 };
    Side us = tempest_turn(position);
    int lead = position->score[us] - position->score[side_other(us)];
    return inputs.race + (lead - clamp(lead, -SURE_LEAD, SURE_LEAD)) * SCORE_ONE +
           weights_score(output, network->rows[TEMPEST_ROW_HEAD_BIASES][inputs.head]);
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static int score_avx2(const TempestNetwork *network,
                                                      const TempestPosition *position) {
    return score(network, position);
}
#endif

static int score_printed(const TempestNetwork *network, const TempestPosition *position) {
#ifdef __x86_64__
    if (network->uses_avx2)
        return score_avx2(network, position);
#endif
    return score(network, position);
}

/* The network knows only the printed game's scores. So a longer race is shown to it as a shorter
 * one with the same lead, as far as that leaves the leader's finish out of sight. */
static int score_long_race(const TempestNetwork *network, const TempestPosition *position) {
    enum { MOST = TEMPEST_PRINTED_POINTS, OUT_OF_SIGHT = 4 };
    Side us = tempest_turn(position), them = side_other(us);
    int lead = position->score[us] - position->score[them];
    Side leader = lead > 0 ? us : them;
    int least = clamp(tempest_points_needed(position, leader), 1, OUT_OF_SIGHT);
    int shown_lead = clamp(lead, least - MOST, MOST - least);
    TempestPosition shown = *position;
    shown.points = MOST;
    shown.score[leader] = (uint8_t)abs(shown_lead);
    shown.score[side_other(leader)] = 0;
    int stake =
        network
            ->stakes[tempest_points_needed(position, us) + tempest_points_needed(position, them)];
    return score_printed(network, &shown) * stake / network->stakes[2 * MOST - abs(shown_lead)] +
           (lead - shown_lead) * stake;
}

int tempest_network_score(const TempestNetwork *network, const TempestPosition *position) {
    bool is_long = tempest_points_needed(position, SIDE_X) > TEMPEST_PRINTED_POINTS ||
                   tempest_points_needed(position, SIDE_O) > TEMPEST_PRINTED_POINTS;
    return is_long ? score_long_race(network, position) : score_printed(network, position);
}
