// The AVX2 back end of math/wide.h.
#ifndef HEEL_MATH_WIDE_AVX2_H
#define HEEL_MATH_WIDE_AVX2_H

#include "math/wide_lanes.h"

#include <immintrin.h>

typedef __m256 Wide;
typedef __m256 WideMask;

#define WIDE_BINARY(Type, name, expression) \
    WIDE_INLINE Type name(Type a, Type b) { \
        return expression;                  \
    }

WIDE_BINARY(Wide, wide_add, _mm256_add_ps(a, b))
WIDE_BINARY(Wide, wide_sub, _mm256_sub_ps(a, b))
WIDE_BINARY(Wide, wide_mul, _mm256_mul_ps(a, b))
WIDE_BINARY(Wide, wide_div, _mm256_div_ps(a, b))
WIDE_BINARY(Wide, wide_min, _mm256_min_ps(a, b))
WIDE_BINARY(Wide, wide_max, _mm256_max_ps(a, b))
WIDE_BINARY(WideMask, wide_less, _mm256_cmp_ps(a, b, _CMP_LT_OQ))
WIDE_BINARY(WideMask, wide_less_equal, _mm256_cmp_ps(a, b, _CMP_LE_OQ))
WIDE_BINARY(WideMask, wide_equal, _mm256_cmp_ps(a, b, _CMP_EQ_OQ))
WIDE_BINARY(WideMask, wide_and, _mm256_and_ps(a, b))
WIDE_BINARY(WideMask, wide_or, _mm256_or_ps(a, b))

WIDE_INLINE Wide wide_splat(float value) {
    return _mm256_set1_ps(value);
}
WIDE_INLINE Wide wide_load(const Lanes *lanes) {
    return _mm256_load_ps(lanes->at);
}
WIDE_INLINE void wide_store(Lanes *lanes, Wide a) {
    _mm256_store_ps(lanes->at, a);
}
WIDE_INLINE Wide wide_sqrt(Wide a) {
    return _mm256_sqrt_ps(a);
}
WIDE_INLINE Wide wide_select(WideMask mask, Wide yes, Wide no) {
    return _mm256_blendv_ps(no, yes, mask);
}
WIDE_INLINE uint32_t wide_bits(WideMask mask) {
    return (uint32_t)_mm256_movemask_ps(mask);
}
WIDE_INLINE Wide wide_highest(Wide a) {
    a = wide_max(a, _mm256_permute2f128_ps(a, a, 1));
    a = wide_max(a, _mm256_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2)));
    return wide_max(a, _mm256_shuffle_ps(a, a, _MM_SHUFFLE(2, 3, 0, 1)));
}
WIDE_INLINE float wide_first(Wide a) {
    return _mm256_cvtss_f32(a);
}

#endif
