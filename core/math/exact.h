// Refuses to compile with flags that would change results. heel_check_arithmetic finds at run time
// what no compiler reveals here.
#ifndef HEEL_MATH_EXACT_H
#define HEEL_MATH_EXACT_H

#include <float.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "heel must be exact: remove -ffast-math, -Ofast or /fp:fast"

#elif defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "heel must be exact: remove -ffinite-math-only"

#elif defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error \
    "heel must be exact: remove -funsafe-math-optimizations and its parts, such as -freciprocal-math"

// 16 says the same as 0, of a processor that also has half-precision arithmetic.
#elif (defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16) || \
    (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#error \
    "heel must be exact: x87 arithmetic has excess precision; use -msse2 -mfpmath=sse or /arch:SSE2"

#elif defined(_M_FP_CONTRACT)
#error "heel must be exact: remove /fp:contract"

// GCC's own verdict. It counts contraction only with an ISO standard, such as -std=c17.
#elif defined(__GCC_IEC_559) && __GCC_IEC_559 == 0
#error "heel must be exact: use -ffp-contract=off, and no -fsingle-precision-constant"

// Clang has no macro for the parts of fast-math, but it rejects this pragma under them.
#elif defined(__clang__) && defined(__x86_64__)
#pragma float_control(except, on, push) // heel must be exact: remove the parts of -ffast-math
#pragma float_control(pop)
#endif

// These two contract unless told otherwise, and a game may build libheel with flags of its own.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#endif
