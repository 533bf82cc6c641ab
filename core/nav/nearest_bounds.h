// Lower bounds, in floats, on the squared distances of a block's triangles from a point.
#ifndef HEEL_NAV_NEAREST_BOUNDS_H
#define HEEL_NAV_NEAREST_BOUNDS_H

#include "math/wide.h"
#include "nav/mesh.h"

// A plane's distance in floats is out by less than this share of the point's coordinates, and so is
// the distance at which the point snaps to a triangle.
#define SLACK_SHARE 1e-6f
#define LEAST_SLACK 1e-3f

typedef struct Probe {
    Wide3 point;
    Wide3 reach; // The extent, and room for rounding.
    Wide slack;
} Probe;

WIDE_INLINE float slack_at(HeelVec3 point) {
    return (fabsf(point.x) + fabsf(point.y) + fabsf(point.z)) * SLACK_SHARE + LEAST_SLACK;
}

WIDE_INLINE HeelVec3 reach_of(HeelVec3 extent, float slack) {
    return vec3_add_scaled(vec3(slack, slack, slack), extent, 1 + SLACK_SHARE);
}

WIDE_INLINE Wide box_gap(const NavBlock *block, uint32_t axis, Wide at) {
    return wide_max3(wide_sub(wide_load(&block->low[axis]), at),
                     wide_sub(at, wide_load(&block->high[axis])), wide_zero());
}

WIDE_INLINE Wide edge_gap(const Lanes edge[3], const Probe *probe) {
    return wide_sub(wide_add(wide_mul(wide_load(&edge[0]), probe->point.x),
                             wide_mul(wide_load(&edge[1]), probe->point.y)),
                    wide_load(&edge[2]));
}

WIDE_INLINE Wide squared_beyond(Wide gap, Wide slack) {
    Wide beyond = wide_max(wide_sub(gap, slack), wide_zero());
    return wide_mul(beyond, beyond);
}

WIDE_INLINE Probe probe_at(HeelVec3 point, HeelVec3 extent) {
    float slack = slack_at(point);
    return (Probe){wide3_splat(point), wide3_splat(reach_of(extent, slack)), wide_splat(slack)};
}

WIDE_INLINE Wide height_above(const NavBlock *block, const Probe *probe) {
    return wide_sub(wide3_dot(wide3_load(block->plane), probe->point), wide_load(&block->plane[3]));
}

// Infinite for a triangle that is plainly out of reach. Where `overhang` is below 0 by a margin,
// the point's foot on the triangle's plane is inside the triangle.
WIDE_INLINE Wide lower_bounds(const NavBlock *block, const Probe *probe, Lanes *overhang) {
    Wide x = box_gap(block, 0, probe->point.x);
    Wide y = box_gap(block, 1, probe->point.y);
    Wide z = box_gap(block, 2, probe->point.z);
    Wide outside = wide_max3(edge_gap(block->edges[0], probe), edge_gap(block->edges[1], probe),
                             edge_gap(block->edges[2], probe));
    Wide height = wide_abs(height_above(block, probe));
    wide_store(overhang, wide_add(outside, height));
    Wide in_plan =
        wide_max(squared_beyond(outside, probe->slack), wide_add(wide_mul(x, x), wide_mul(y, y)));
    Wide bound = wide_max(wide_add(in_plan, wide_mul(z, z)), squared_beyond(height, probe->slack));
    Wide excess = wide_max3(wide_sub(x, probe->reach.x), wide_sub(y, probe->reach.y),
                            wide_sub(z, probe->reach.z));
    return wide_select(wide_less(wide_zero(), excess), wide_splat(INFINITY), bound);
}

// How far the box's nearest corner is outside the edge. An infinite reach may give NaN, which rules
// nothing out.
WIDE_INLINE Wide box_beyond_edge(const Lanes edge[3], const Probe *probe) {
    return wide_sub(edge_gap(edge, probe),
                    wide_add(wide_mul(wide_abs(wide_load(&edge[0])), probe->reach.x),
                             wide_mul(wide_abs(wide_load(&edge[1])), probe->reach.y)));
}

// The offset nearest `wanted` that is within both the reach and the triangle's box.
WIDE_INLINE Wide allowed(const NavBlock *block, uint32_t axis, Wide at, Wide reach, Wide wanted) {
    Wide low = wide_max(wide_sub(wide_load(&block->low[axis]), at), wide_negate(reach));
    Wide high = wide_min(wide_sub(wide_load(&block->high[axis]), at), reach);
    return wide_min(wide_max(wanted, low), high);
}

// Tighter bounds for when the box cuts triangles short, as it does high above a slope. For any
// multiplier m, the least of |q|^2 + 2m(depth - normal . q) over the allowed offsets q is a lower
// bound; one step from m = depth comes close to the best m.
WIDE_INLINE Wide clipped_bounds(const NavBlock *block, const Probe *probe, Wide known) {
    const float least_upright = 0.25f; // Keeps m, and with it the rounding, small.
    const float margin = 0.9999f;
    Wide3 normal = wide3_load(block->plane);
    Wide depth = wide_negate(height_above(block, probe));
    Wide upright = wide_mul(normal.z, normal.z);
    Wide m = depth;
    Wide x;
    Wide y;
    Wide rest;
    for (int step = 0; step < 2; step++) {
        m = step == 0 ? m : wide_div(rest, wide_max(upright, wide_splat(least_upright)));
        x = allowed(block, 0, probe->point.x, probe->reach.x, wide_mul(m, normal.x));
        y = allowed(block, 1, probe->point.y, probe->reach.y, wide_mul(m, normal.y));
        rest = wide_sub(depth, wide_add(wide_mul(normal.x, x), wide_mul(normal.y, y)));
    }
    Wide pull = wide_sub(wide_mul(m, rest), wide_mul(wide_abs(m), probe->slack));
    Wide bound = wide_sub(wide_add(wide_add(wide_mul(x, x), wide_mul(y, y)), wide_add(pull, pull)),
                          wide_mul(wide_mul(m, m), upright));
    Wide beyond =
        wide_max3(box_beyond_edge(block->edges[0], probe), box_beyond_edge(block->edges[1], probe),
                  box_beyond_edge(block->edges[2], probe));
    // A spare lane's bound is NaN, which leaves `known`.
    return wide_select(wide_less(probe->slack, beyond), wide_splat(INFINITY),
                       wide_max(wide_mul(bound, wide_splat(margin)), known));
}

#endif
