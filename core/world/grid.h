// A plan grid over the up-facing triangles. A cell's run of blocks is highest first.
#ifndef HEEL_WORLD_GRID_H
#define HEEL_WORLD_GRID_H

#include "math/vec3.h"
#include "math/wide_lanes.h"
#include "world/cells.h"
#include "world/triangle.h"

#include <float.h>
#include <string.h>

enum { RANK_KIND_BITS = 2 };

static const HeelDownHit NO_DOWN_HIT = {0, HEEL_NO_OBJECT, HEEL_SOLID};

#define WORLD_MAX_OBJECTS ((UINT32_MAX >> RANK_KIND_BITS) - 1)

// A hit as one integer, greater for the hit that comes first: its height, then its object's rank.
typedef uint64_t DownKey;

typedef struct DownBlock {
    Lanes x[3], y[3];
    Lanes z;       // Of the first corner.
    Lanes rise[2]; // From there to the other two.
    uint32_t ranks[WIDE_LANES];
} DownBlock;

typedef struct Grid {
    Cells cells;
    DownBlock *blocks;
    float *rests; // For each block: above every hit in the run's later ones, or -INFINITY.
} Grid;

// On failure, too, the grid must be released.
bool heel_grid_build(Grid *grid, const HeelWorldDef *def, const HeelAllocator *allocator);
void heel_grid_release(Grid *grid, const HeelAllocator *allocator);

// Takes up to WIDE_LANES triangles, by index.
void heel_down_block_fill(DownBlock *block, const HeelWorldDef *def, const uint32_t *triangles,
                          uint32_t count);

// Above a miss and a last block's rest, and below every hit on the ray. NaN leaves no room.
static inline float ray_bottom(float top, float length) {
    float bottom = top - length;
    return length >= 0 && bottom <= FLT_MAX ? max_float(bottom, -FLT_MAX) : FLT_MAX;
}

// Never 0, and greater for a lower object.
static inline uint32_t down_rank(uint32_t object, HeelObjectKind kind) {
    return ~(object << RANK_KIND_BITS | (uint32_t)kind);
}

static inline DownKey down_key(float z, uint32_t rank) {
    uint32_t bits;
    memcpy(&bits, &z, sizeof bits);
    bits ^= (0u - (bits >> 31)) | 0x80000000u;
    return (DownKey)bits << 32 | rank;
}

static inline HeelDownHit down_rank_hit(float z, uint32_t rank) {
    return (HeelDownHit){z, ~rank >> RANK_KIND_BITS,
                         (HeelObjectKind)(~rank & ((1u << RANK_KIND_BITS) - 1))};
}

static inline HeelDownHit down_key_hit(DownKey key) {
    uint32_t bits = (uint32_t)(key >> 32);
    bits ^= ((bits >> 31) - 1) | 0x80000000u;
    float z;
    memcpy(&z, &bits, sizeof z);
    return down_rank_hit(z, (uint32_t)key);
}

#endif
