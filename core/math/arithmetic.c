// Tries the arithmetic out, which needs nothing of the platform. The operands are volatile, so that
// the compiler cannot work the answers out for itself.
#include "heel/arithmetic.h"

#include "math/exact.h"

// 3/4 of a last place takes each sum away from zero. Every other mode holds one of them back.
static bool rounds_to_nearest(void) {
    volatile float one = 1;
    volatile float minus_one = -1;
    volatile float nudge = 0.75f * FLT_EPSILON;
    return one + nudge == 1 + FLT_EPSILON && minus_one - nudge == -1 - FLT_EPSILON;
}

static bool keeps_denormals(void) {
    volatile float least_normal = FLT_MIN;
    volatile float denormal = least_normal / 2;
    return denormal * 2 == FLT_MIN;
}

// (1 + e)(1 - e) rounds to 1. Fused with the subtraction, it leaves -e * e.
static bool rounds_products(void) {
    volatile float above = 1 + FLT_EPSILON;
    volatile float below = 1 - FLT_EPSILON;
    volatile float one = 1;
    volatile float rest = above * below - one;
    return rest == 0;
}

HeelArithmetic heel_check_arithmetic(void) {
    if (!rounds_to_nearest()) {
        return HEEL_ARITHMETIC_ROUNDING;
    }
    if (!keeps_denormals()) {
        return HEEL_ARITHMETIC_FLUSHES;
    }
    return rounds_products() ? HEEL_ARITHMETIC_EXACT : HEEL_ARITHMETIC_FUSED;
}

const char *heel_arithmetic_text(HeelArithmetic fault) {
    switch (fault) {
    case HEEL_ARITHMETIC_EXACT:
        return NULL;
    case HEEL_ARITHMETIC_ROUNDING:
        return "the rounding mode is not to nearest; whatever calls fesetround must restore it";
    case HEEL_ARITHMETIC_FLUSHES:
        return "denormal numbers are flushed to zero, as after linking with -ffast-math or -Ofast";
    case HEEL_ARITHMETIC_FUSED:
        return "libheel fuses multiply and add; compile it with -ffp-contract=off";
    }
    return "unknown fault";
}
