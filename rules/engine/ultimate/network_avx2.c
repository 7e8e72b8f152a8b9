/* The network's two loops for processors with AVX2, which keep the sums in registers. */
#include "rules/engine/ultimate/network.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
/* Or GCC turns the loop into a copy through memory. */
#define UNROLLED _Pragma("GCC unroll 16")

enum { VECTORS = sizeof(Row) / sizeof(__m256i) };

AVX2 static inline __m256i load(const Row *row, int vector) {
    return _mm256_load_si256((const __m256i *)row->units + vector);
}

AVX2 __attribute__((always_inline)) static inline void
apply(const Network *network, const Row *from, const Change *change, __m256i sums[VECTORS]) {
    UNROLLED
    for (int i = 0; i < VECTORS; i++)
        sums[i] = load(from, i);
    for (unsigned boards = change->boards; boards;) {
        int board = grid_pop(&boards);
        uint64_t after = change->after[board];
        for (uint64_t bits = change->before[board] ^ after; bits; bits &= bits - 1) {
            int bit = __builtin_ctzll(bits);
            const Row *row = &network->rows[network_feature_row(board, bit, change->viewer)];
            __m256i sign = _mm256_set1_epi16((int16_t)(((after >> bit) & 1U) * 2 - 1));
            for (int i = 0; i < VECTORS; i++)
                sums[i] = _mm256_add_epi16(sums[i], _mm256_mullo_epi16(sign, load(row, i)));
        }
    }
}

AVX2 void network_update_avx2(const Network *network, const Row *from, const Change *change,
                              Row *to) {
    __m256i sums[VECTORS];
    apply(network, from, change, sums);
    UNROLLED
    for (int i = 0; i < VECTORS; i++)
        _mm256_store_si256((__m256i *)to->units + i, sums[i]);
}

AVX2 int32_t network_output_avx2(const Network *network, const Row *from, const Change *change,
                                 const Row *focus, int head) {
    __m256i sums[VECTORS];
    apply(network, from, change, sums);
    const Row *weights = &network->rows[ROW_HEADS + head];
    __m256i total = _mm256_setzero_si256();
    for (int i = 0; i < VECTORS; i++) {
        __m256i level = _mm256_add_epi16(sums[i], load(focus, i));
        level = _mm256_max_epi16(level, _mm256_setzero_si256());
        level = _mm256_min_epi16(level, _mm256_set1_epi16(UNIT_ONE));
        __m256i weighted = _mm256_mullo_epi16(level, load(weights, i));
        total = _mm256_add_epi32(total, _mm256_madd_epi16(weighted, level));
    }
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(1, 0, 3, 2)));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(2, 3, 0, 1)));
    return _mm_cvtsi128_si32(half);
}
#endif
