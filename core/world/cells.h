// The cells of a plan grid. Each names a run of blocks, or is split into a square of smaller cells.
#ifndef HEEL_WORLD_CELLS_H
#define HEEL_WORLD_CELLS_H

#include "heel/base.h"

#include <string.h>

enum { GRID_SPLIT_SHIFT = 29, GRID_MAX_CELLS = 1 << GRID_SPLIT_SHIFT, GRID_EMPTY_BLOCK = 0 };

// A double from this to twice this has 32 bits of fraction.
static const double GRID_BIAS = 0x1p20;

typedef struct GridAxis {
    double cells_per_unit, offset; // From a coordinate to GRID_BIAS plus a number of cells.
    uint32_t cells;
} GridAxis;

typedef struct Cells {
    GridAxis axes[2];
    // A first block. Or, with n in the bits from GRID_SPLIT_SHIFT, the first of 2^n x 2^n cells.
    uint32_t *items;
} Cells;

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
static inline uint32_t cells_find(const Cells *cells, float x, float y) {
    uint64_t u = grid_position(&cells->axes[0], x);
    uint64_t v = grid_position(&cells->axes[1], y);
    if (u >> 32 >= cells->axes[0].cells || v >> 32 >= cells->axes[1].cells) {
        return GRID_EMPTY_BLOCK;
    }
    uint32_t cell = cells->items[(v >> 32) * cells->axes[0].cells + (u >> 32)];
    while (cell >= GRID_MAX_CELLS) {
        uint32_t bits = cell >> GRID_SPLIT_SHIFT;
        u = (u & UINT32_MAX) << bits;
        v = (v & UINT32_MAX) << bits;
        cell = cells->items[cell % GRID_MAX_CELLS + (v >> 32 << bits) + (u >> 32)];
    }
    return cell;
}

#endif
