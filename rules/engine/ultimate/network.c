#include "rules/engine/ultimate/network.h"

static const uint64_t NO_FEATURES[GRID_SQUARES];

static void update(const Row *rows, const Row *from, const Change *change, Row *to) {
    Row sum = *from;
    for (unsigned boards = change->boards; boards;) {
        int board = grid_pop(&boards);
        uint64_t after = change->after[board];
        for (uint64_t bits = change->before[board] ^ after; bits; bits &= bits - 1) {
            int bit = __builtin_ctzll(bits);
            const Row *row = &rows[network_feature_row(board, bit, change->viewer)];
            int16_t sign = (after >> bit) & 1U ? 1 : -1;
            for (int unit = 0; unit < NETWORK_UNITS; unit++)
                sum.units[unit] = (int16_t)(sum.units[unit] + sign * row->units[unit]);
        }
    }
    *to = sum;
}

static int32_t output(const Row *rows, const Row *from, const Change *change, const Row *focus,
                      int head) {
    Row sum;
    update(rows, from, change, &sum);
    int32_t total = 0;
    for (int unit = 0; unit < NETWORK_UNITS; unit++)
        total += weights_unit_output((int16_t)(sum.units[unit] + focus->units[unit]),
                                     rows[ROW_HEADS + head].units[unit]);
    return total;
}

const NetworkLoops NETWORK_PORTABLE = {update, output};

static NetworkLoops find_quickest_loops(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw"))
        return NETWORK_AVX512;
    if (__builtin_cpu_supports("avx2"))
        return NETWORK_AVX2;
#endif
    return NETWORK_PORTABLE;
}

void network_load(Network *network, const char *text) {
    for (int row = 0; row < NETWORK_ROWS; row++)
        text = weights_read(text, network->rows[row].units, NETWORK_UNITS);
    /* No board has every feature, so this marks the caches as empty. */
    memset(network->caches, UINT8_MAX, sizeof network->caches);
    network->loops = find_quickest_loops();
}

void network_sum(const Network *network, const Node *node, int viewer, Row *sum) {
    static const Row ZEROS;
    network_update(network, &ZEROS, &(Change){NO_FEATURES, node->features, GRID_FULL, viewer}, sum);
}

void network_fill_focus(Network *network, int context, uint64_t features, int viewer, int way) {
    FocusCache *cache = &network->caches[viewer][context];
    /* As the first board of the rows that begin at this one's. A free move has no features. */
    int board = context % (ULTIMATE_ANY_BOARD + 1);
    network->loops.update(&network->rows[ROW_FOCUS + board * FEATURES_PER_BOARD],
                          &network->rows[ROW_CONTEXTS + context],
                          &(Change){NO_FEATURES, &features, grid_bit(0), viewer},
                          &cache->sums[way]);
    cache->features[way] = features;
}
