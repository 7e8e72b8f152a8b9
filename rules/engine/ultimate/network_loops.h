/* The network's loops for one width of vector, which keep the sums in registers. The including file
 * first defines Vector, TARGET, INTRINSIC(name), add_lanes, and LOOPS: the name of the table. */
#ifndef MORPION_RULES_ENGINE_ULTIMATE_NETWORK_LOOPS_H
#define MORPION_RULES_ENGINE_ULTIMATE_NETWORK_LOOPS_H

#include "rules/engine/ultimate/network.h"

#define INLINED TARGET __attribute__((always_inline)) static inline
/* Or GCC turns the loop into a copy through memory. */
#define UNROLLED _Pragma("GCC unroll 16")

enum { VECTORS = sizeof(Row) / sizeof(Vector) };

INLINED Vector load(const Row *row, int vector) {
    return ((const Vector *)row->units)[vector];
}

INLINED void apply(const Row *rows, const Row *from, const Change *change, Vector sums[VECTORS]) {
    UNROLLED
    for (int i = 0; i < VECTORS; i++)
        sums[i] = load(from, i);
    for (unsigned boards = change->boards; boards;) {
        int board = grid_pop(&boards);
        uint64_t after = change->after[board];
        for (uint64_t bits = change->before[board] ^ after; bits; bits &= bits - 1) {
            int bit = __builtin_ctzll(bits);
            const Row *row = &rows[network_feature_row(board, bit, change->viewer)];
            Vector sign = INTRINSIC(set1_epi16)((int16_t)(((after >> bit) & 1U) * 2 - 1));
            UNROLLED
            for (int i = 0; i < VECTORS; i++)
                sums[i] = INTRINSIC(add_epi16)(sums[i], INTRINSIC(mullo_epi16)(sign, load(row, i)));
        }
    }
}

TARGET static void update(const Row *rows, const Row *from, const Change *change, Row *to) {
    Vector sums[VECTORS];
    apply(rows, from, change, sums);
    UNROLLED
    for (int i = 0; i < VECTORS; i++)
        ((Vector *)to->units)[i] = sums[i];
}

TARGET static int32_t output(const Row *rows, const Row *from, const Change *change,
                             const Row *focus, int head) {
    Vector sums[VECTORS], zero = {0}, total = zero;
    apply(rows, from, change, sums);
    UNROLLED
    for (int i = 0; i < VECTORS; i++) {
        Vector level = INTRINSIC(add_epi16)(sums[i], load(focus, i));
        level = INTRINSIC(min_epi16)(INTRINSIC(max_epi16)(level, zero),
                                     INTRINSIC(set1_epi16)(UNIT_ONE));
        Vector weighted = INTRINSIC(mullo_epi16)(level, load(&rows[ROW_HEADS + head], i));
        total = INTRINSIC(add_epi32)(total, INTRINSIC(madd_epi16)(weighted, level));
    }
    return add_lanes(total);
}

const NetworkLoops LOOPS = {update, output};

#endif
