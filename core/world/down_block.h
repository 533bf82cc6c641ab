// Where a vertical line meets the triangles of a block. This arithmetic defines a down-ray's hits.
//
// Corners are taken relative to the line, so triangles that share one round it alike, and the two
// sides of an edge get exactly opposite weights. Rounding can make a weight zero but cannot flip
// it, so only zeros need a second look.
#ifndef HEEL_WORLD_DOWN_BLOCK_H
#define HEEL_WORLD_DOWN_BLOCK_H

#include "math/wide.h"
#include "world/grid.h"

#include <math.h>

// Corrects the heights of the `lanes` that had a zero weight.
WIDE_RARE void heel_down_settle_edges(const DownBlock *block, uint32_t lanes, float x, float y,
                                      Lanes *heights);

// The line is inside a triangle if its least weight is above zero, and on an edge if that is zero.
typedef struct Crossing {
    Wide z, least;
} Crossing;

WIDE_INLINE Crossing down_block_cross(const DownBlock *block, Wide x, Wide y) {
    Wide ax = wide_sub(wide_load(&block->x[0]), x);
    Wide ay = wide_sub(wide_load(&block->y[0]), y);
    Wide bx = wide_sub(wide_load(&block->x[1]), x);
    Wide by = wide_sub(wide_load(&block->y[1]), y);
    Wide cx = wide_sub(wide_load(&block->x[2]), x);
    Wide cy = wide_sub(wide_load(&block->y[2]), y);
    Wide a = wide_cross2(bx, by, cx, cy);
    Wide b = wide_cross2(cx, cy, ax, ay);
    Wide c = wide_cross2(ax, ay, bx, by);

    // Rising from a corner keeps the height of a level triangle exact.
    Wide rise =
        wide_add(wide_mul(b, wide_load(&block->rise[0])), wide_mul(c, wide_load(&block->rise[1])));
    Wide z = wide_add(wide_load(&block->z), wide_div(rise, wide_add(wide_add(a, b), c)));
    return (Crossing){z, wide_min3(a, b, c)};
}

WIDE_INLINE uint32_t crossing_on_edges(const Crossing *crossing) {
    return wide_bits(wide_equal(crossing->least, wide_zero()));
}

// The height in each lane, or -INFINITY.
WIDE_INLINE Wide down_block_heights(const DownBlock *block, Wide x, Wide y) {
    Crossing crossing = down_block_cross(block, x, y);
    Wide z = wide_select(wide_less(wide_zero(), crossing.least), crossing.z, wide_splat(-INFINITY));
    uint32_t on_edge = crossing_on_edges(&crossing);
    if (on_edge) {
        Lanes heights;
        wide_store(&heights, z);
        heel_down_settle_edges(block, on_edge, wide_first(x), wide_first(y), &heights);
        z = wide_load(&heights);
    }
    return z;
}

#endif
