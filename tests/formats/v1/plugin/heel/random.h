/// Random streams that give the same numbers on every platform (SplitMix64).
#ifndef HEEL_RANDOM_H
#define HEEL_RANDOM_H

#include "heel/base.h"

typedef struct HeelRandom {
    uint64_t state;
} HeelRandom;

static inline uint64_t heel_random_next(HeelRandom *random) {
    random->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

/// One agent's stream within a case. Adding agents leaves the others' numbers alone.
static inline HeelRandom heel_random_stream(uint64_t seed, uint32_t agent) {
    HeelRandom agent_key = {agent};
    HeelRandom mixed = {seed ^ heel_random_next(&agent_key)};
    HeelRandom stream = {heel_random_next(&mixed)};
    return stream;
}

/// Uniform between `low` and `high`.
static inline float heel_random_range(HeelRandom *random, float low, float high) {
    float unit = (float)(heel_random_next(random) >> 40) / 16777216.0f;
    return low + (high - low) * unit;
}

/// Uniform from 0 to `count` - 1.
static inline uint32_t heel_random_below(HeelRandom *random, uint32_t count) {
    return (uint32_t)(((heel_random_next(random) >> 32) * count) >> 32);
}

#endif
