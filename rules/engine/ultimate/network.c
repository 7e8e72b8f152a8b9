#include "rules/engine/ultimate/network.h"

void network_load(Network *network, const char *text) {
    for (int row = 0; row < NETWORK_ROWS; row++) {
        for (int unit = 0; unit < NETWORK_UNITS; unit++, text += 2) {
            int stored = (text[0] - WEIGHT_DIGIT_ZERO) * WEIGHT_BASE + text[1] - WEIGHT_DIGIT_ZERO;
            network->rows[row].units[unit] = (int16_t)(stored - WEIGHT_OFFSET);
        }
    }
    /* No board has every feature, so this marks the caches as empty. */
    memset(network->caches, UINT8_MAX, sizeof network->caches);
#ifdef __x86_64__
    network->uses_avx2 = __builtin_cpu_supports("avx2");
#else
    network->uses_avx2 = false;
#endif
}

void network_sum(const Network *network, const Node *node, int viewer, Row *sum) {
    static const uint64_t NO_FEATURES[GRID_SQUARES];
    static const Row ZEROS;
    network_update(network, &ZEROS, &(Change){NO_FEATURES, node->features, GRID_FULL, viewer}, sum);
}

void network_fill_focus(Network *network, int context, uint64_t features, int viewer, int way) {
    FocusCache *cache = &network->caches[viewer][context];
    int board = context % (ULTIMATE_ANY_BOARD + 1);
    Row sum = network->rows[ROW_CONTEXTS + context];
    for (uint64_t bits = features; bits; bits &= bits - 1) {
        const Row *row =
            &network->rows[ROW_FOCUS + network_feature_row(board, __builtin_ctzll(bits), viewer)];
        for (int unit = 0; unit < NETWORK_UNITS; unit++)
            sum.units[unit] = (int16_t)(sum.units[unit] + row->units[unit]);
    }
    cache->sums[way] = sum;
    cache->features[way] = features;
}

void network_update_portable(const Network *network, const Row *from, const Change *change,
                             Row *to) {
    Row sum = *from;
    for (unsigned boards = change->boards; boards;) {
        int board = grid_pop(&boards);
        uint64_t after = change->after[board];
        for (uint64_t bits = change->before[board] ^ after; bits; bits &= bits - 1) {
            int bit = __builtin_ctzll(bits);
            const Row *row = &network->rows[network_feature_row(board, bit, change->viewer)];
            int16_t sign = (after >> bit) & 1U ? 1 : -1;
            for (int unit = 0; unit < NETWORK_UNITS; unit++)
                sum.units[unit] = (int16_t)(sum.units[unit] + sign * row->units[unit]);
        }
    }
    *to = sum;
}

int32_t network_output_portable(const Network *network, const Row *from, const Change *change,
                                const Row *focus, int head) {
    Row sum;
    network_update_portable(network, from, change, &sum);
    const Row *weights = &network->rows[ROW_HEADS + head];
    int32_t output = 0;
    for (int unit = 0; unit < NETWORK_UNITS; unit++) {
        int16_t level = (int16_t)(sum.units[unit] + focus->units[unit]);
        level = level < 0 ? 0 : level;
        level = level > UNIT_ONE ? UNIT_ONE : level;
        output += (int16_t)(level * weights->units[unit]) * level;
    }
    return output;
}
