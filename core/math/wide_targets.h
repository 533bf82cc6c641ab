// Which back ends of math/wide.h this compiler can build. The scalar one is always there.
#ifndef HEEL_MATH_WIDE_TARGETS_H
#define HEEL_MATH_WIDE_TARGETS_H

#if defined(__x86_64__) || defined(_M_X64)
#define HEEL_WIDE_HAS_SSE2
#endif

// GCC on Windows does not align the stack for the 32-byte registers that it spills. That is
// harmless only where the build has the assembler make every such move an unaligned one.
#if defined(__x86_64__) && defined(__GNUC__) && (!defined(_WIN32) || defined(HEEL_UNALIGNED_MOVES))
#define HEEL_WIDE_HAS_AVX2
#endif

#if defined(__aarch64__) || defined(_M_ARM64)
#define HEEL_WIDE_HAS_NEON
#endif

#endif
