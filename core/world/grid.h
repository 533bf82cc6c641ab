// A plan grid over the up-facing triangles. A cell names a run of blocks, highest first, or is
// split into a square of smaller cells.
#ifndef HEEL_WORLD_GRID_H
#define HEEL_WORLD_GRID_H

#include "math/vec3.h"
#include "math/wide_lanes.h"
#include "world/triangle.h"

#include <float.h>
#include <string.h>

enum {
    GRID_SPLIT_SHIFT = 29,
    GRID_MAX_CELLS = 1 << GRID_SPLIT_SHIFT,
    GRID_EMPTY_BLOCK = 0,
    RANK_KIND_BITS = 2,
};

// A double from this to twice this has 32 bits of fraction.
static const double GRID_BIAS = 0x1p20;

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

typedef struct GridAxis {
    double cells_per_unit, offset; // From a coordinate to GRID_BIAS plus a number of cells.
    uint32_t cells;
} GridAxis;

typedef struct Grid {
    GridAxis axes[2];
    // A first block. Or, with n in the bits from GRID_SPLIT_SHIFT, the first of 2^n x 2^n cells.
    uint32_t *cells;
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

// In cells, with 32 bits of fraction. It keeps order within the grid, and is past the last cell for
// anything else, NaN included.
static inline uint64_t grid_position(const GridAxis *axis, float coordinate) {
    const double values[2] = {(double)coordinate * axis->cells_per_unit + axis->offset, GRID_BIAS};
    uint64_t bits;
    uint64_t bias;
    memcpy(&bits, &values[0], sizeof bits);
    memcpy(&bias, &values[1], sizeof bias);
    return bits - bias;
}

// The first block of the cell that holds a point; the empty block outside the grid, or for NaN.
static inline uint32_t grid_find(const Grid *grid, float x, float y) {
    uint64_t u = grid_position(&grid->axes[0], x);
    uint64_t v = grid_position(&grid->axes[1], y);
    if (u >> 32 >= grid->axes[0].cells || v >> 32 >= grid->axes[1].cells) {
        return GRID_EMPTY_BLOCK;
    }
    uint32_t cell = grid->cells[(v >> 32) * grid->axes[0].cells + (u >> 32)];
    while (cell >= GRID_MAX_CELLS) {
        uint32_t bits = cell >> GRID_SPLIT_SHIFT;
        u = (u & UINT32_MAX) << bits;
        v = (v & UINT32_MAX) << bits;
        cell = grid->cells[cell % GRID_MAX_CELLS + (v >> 32 << bits) + (u >> 32)];
    }
    return cell;
}

#endif
