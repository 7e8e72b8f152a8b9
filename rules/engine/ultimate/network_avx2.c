#include "rules/engine/ultimate/network.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2")))
#define INTRINSIC(name) _mm256_##name
#define LOOPS NETWORK_AVX2

typedef __m256i Vector;

TARGET static inline int32_t add_lanes(Vector lanes) {
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(1, 0, 3, 2)));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(2, 3, 0, 1)));
    return _mm_cvtsi128_si32(half);
}

#include "rules/engine/ultimate/network_loops.h"
#endif
