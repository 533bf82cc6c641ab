// A plan grid over the up-facing triangles. A cell is a run of blocks, highest first, or is split
// into 4 x 4 smaller cells.
#ifndef HEEL_WORLD_GRID_H
#define HEEL_WORLD_GRID_H

#include "math/vec3.h"
#include "math/wide_lanes.h"
#include "world/triangle.h"

#include <float.h>
#include <string.h>

enum {
    GRID_SPLIT_BITS = 2,
    GRID_SPLIT_SIDE = 1 << GRID_SPLIT_BITS,
    GRID_SPLIT_CELLS = GRID_SPLIT_SIDE * GRID_SPLIT_SIDE,
    GRID_CELL_BITS = 4 * GRID_SPLIT_BITS, // A top cell is this many bits of steps wide.
    GRID_EMPTY_BLOCK = 0,
    RANK_KIND_BITS = 2,
};

#define GRID_SPLIT 0x80000000u
#define WORLD_MAX_OBJECTS ((UINT32_MAX >> RANK_KIND_BITS) - 1)

// A hit as one integer, greater for the hit that comes first: its height, then its object's rank.
typedef uint64_t DownKey;

typedef struct DownBlock {
    Lanes x[3], y[3];
    Lanes z;       // Of the first corner.
    Lanes rise[2]; // From there to the other two.
    uint32_t ranks[WIDE_LANES];
    DownKey rest; // Above every hit in the cell's later blocks; 0 in its last.
} DownBlock;

typedef struct Grid {
    float x, y; // The low corner.
    float steps_per_unit;
    float x_steps, y_steps;
    uint32_t columns;
    uint32_t *cells; // A first block, or GRID_SPLIT and the first of the smaller cells.
    DownBlock *blocks;
} Grid;

// On failure, too, the grid must be released.
bool heel_grid_build(Grid *grid, const HeelWorldDef *def, const HeelAllocator *allocator);
void heel_grid_release(Grid *grid, const HeelAllocator *allocator);

// Takes up to WIDE_LANES triangles, by index.
void heel_down_block_fill(DownBlock *block, const HeelWorldDef *def, const uint32_t *triangles,
                          uint32_t count);

// Above a miss and a last block's `rest`, and below every hit on the ray. NaN leaves no room.
static inline float ray_bottom(HeelVec3 origin, float length) {
    float bottom = origin.z - length;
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

static inline HeelDownHit down_key_hit(DownKey key) {
    uint32_t bits = (uint32_t)(key >> 32);
    bits ^= ((bits >> 31) - 1) | 0x80000000u;
    uint32_t tag = ~(uint32_t)key;
    HeelDownHit hit = {0, tag >> RANK_KIND_BITS,
                       (HeelObjectKind)(tag & ((1u << RANK_KIND_BITS) - 1))};
    memcpy(&hit.z, &bits, sizeof bits);
    return hit;
}

// The first block of the cell that holds a point; the empty block outside the grid, or for NaN.
static inline const DownBlock *grid_find(const Grid *grid, float x, float y) {
    float u = (x - grid->x) * grid->steps_per_unit;
    float v = (y - grid->y) * grid->steps_per_unit;
    if (!(u >= 0 && u < grid->x_steps && v >= 0 && v < grid->y_steps)) {
        return &grid->blocks[GRID_EMPTY_BLOCK];
    }
    uint32_t column = (uint32_t)u;
    uint32_t row = (uint32_t)v;
    uint32_t shift = GRID_CELL_BITS;
    uint32_t cell = grid->cells[(row >> shift) * grid->columns + (column >> shift)];
    while (cell & GRID_SPLIT) {
        shift -= GRID_SPLIT_BITS;
        cell =
            grid->cells[(cell ^ GRID_SPLIT) + (row >> shift) % GRID_SPLIT_SIDE * GRID_SPLIT_SIDE +
                        (column >> shift) % GRID_SPLIT_SIDE];
    }
    return &grid->blocks[cell];
}

#endif
