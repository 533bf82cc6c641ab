#include "base/hash.h"

// Compiled in, so that libheel links nothing but the C library.
#define XXH_INLINE_ALL
#include <xxhash.h>

void heel_hash_begin(HeelHasher *hasher) {
    hasher->seed = 0;
    hasher->used = 0;
}

void heel_hash_bytes(HeelHasher *hasher, const void *bytes, size_t size) {
    const uint8_t *next = bytes;
    while (size > 0) {
        if (hasher->used == HEEL_HASH_BLOCK) {
            hasher->seed = heel_hash_digest(hasher);
            hasher->used = 0;
        }
        size_t room = HEEL_HASH_BLOCK - hasher->used;
        size_t part = size < room ? size : room;
        memcpy(hasher->block + hasher->used, next, part);
        hasher->used += (uint32_t)part;
        next += part;
        size -= part;
    }
}

void heel_hash_text(HeelHasher *hasher, const char *text) {
    size_t length = text ? strlen(text) : 0;
    heel_hash_u32(hasher, (uint32_t)length);
    heel_hash_bytes(hasher, text, length);
}

uint64_t heel_hash_digest(const HeelHasher *hasher) {
    return XXH3_64bits_withSeed(hasher->block, hasher->used, hasher->seed);
}
