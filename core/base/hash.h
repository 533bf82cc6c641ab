// XXH3 over explicit little-endian fields, so a hash is the same on every platform.
#ifndef HEEL_BASE_HASH_H
#define HEEL_BASE_HASH_H

#include "heel/base.h"

#include <string.h>

enum { HEEL_HASH_BLOCK = 1024 };

// Fields collect in a block. Each full block is hashed with the hash so far as its seed, which
// needs no aligned state and makes a digest part-way through cheap.
typedef struct HeelHasher {
    uint64_t seed;
    uint32_t used;
    uint8_t block[HEEL_HASH_BLOCK];
} HeelHasher;

void heel_hash_begin(HeelHasher *hasher);
void heel_hash_bytes(HeelHasher *hasher, const void *bytes, size_t size);
// Hashes its length too, so "ab", "c" differs from "a", "bc". NULL is hashed as "".
void heel_hash_text(HeelHasher *hasher, const char *text);
// More may be added afterwards.
uint64_t heel_hash_digest(const HeelHasher *hasher);

static inline void heel_hash_put(uint8_t bytes[4], uint32_t value) {
    const uint8_t little[4] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                               (uint8_t)(value >> 24)};
    memcpy(bytes, little, sizeof little);
}

static inline void heel_hash_u32(HeelHasher *hasher, uint32_t value) {
    uint32_t used = hasher->used;
    if (used + sizeof value > HEEL_HASH_BLOCK) {
        uint8_t bytes[sizeof value];
        heel_hash_put(bytes, value);
        heel_hash_bytes(hasher, bytes, sizeof bytes);
        return;
    }
    heel_hash_put(hasher->block + used, value);
    hasher->used = used + (uint32_t)sizeof value;
}

static inline void heel_hash_u64(HeelHasher *hasher, uint64_t value) {
    heel_hash_u32(hasher, (uint32_t)value);
    heel_hash_u32(hasher, (uint32_t)(value >> 32));
}

// -0 is hashed as +0, here and for doubles.
static inline uint32_t heel_hash_float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits << 1 == 0 ? 0 : bits;
}

static inline void heel_hash_float(HeelHasher *hasher, float value) {
    heel_hash_u32(hasher, heel_hash_float_bits(value));
}

static inline void heel_hash_double(HeelHasher *hasher, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    heel_hash_u64(hasher, value == 0 ? 0 : bits);
}

static inline void heel_hash_vec3(HeelHasher *hasher, HeelVec3 value) {
    enum { SIZE = 3 * sizeof(uint32_t) };
    uint32_t used = hasher->used;
    if (used + SIZE > HEEL_HASH_BLOCK) {
        heel_hash_float(hasher, value.x);
        heel_hash_float(hasher, value.y);
        heel_hash_float(hasher, value.z);
        return;
    }
    heel_hash_put(hasher->block + used, heel_hash_float_bits(value.x));
    heel_hash_put(hasher->block + used + 4, heel_hash_float_bits(value.y));
    heel_hash_put(hasher->block + used + 8, heel_hash_float_bits(value.z));
    hasher->used = used + SIZE;
}

#endif
