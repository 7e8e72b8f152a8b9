#include "rules/engine/ultimate/network.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx512bw")))
#define INTRINSIC(name) _mm512_##name
#define LOOPS NETWORK_AVX512

typedef __m512i Vector;

TARGET static inline int32_t add_lanes(Vector lanes) {
    return _mm512_reduce_add_epi32(lanes);
}

#include "rules/engine/ultimate/network_loops.h"
#endif
