// Lower bounds, in floats, on the squared distances of a block's triangles from a point. Rounding
// may raise a bound's root by under 1.5 times the slack.
#ifndef HEEL_NAV_NEAREST_BOUNDS_H
#define HEEL_NAV_NEAREST_BOUNDS_H

#include "math/wide.h"
#include "nav/nearest.h"

typedef struct Probe {
    Wide3 point;
    Wide3 reach; // The extent, and room for rounding.
    Wide slack;
} Probe;

WIDE_INLINE HeelVec3 reach_of(HeelVec3 extent, float slack) {
    return vec3_add_scaled(vec3(slack, slack, slack), extent, 1 + SLACK_SHARE);
}

WIDE_INLINE Probe probe_at(HeelVec3 point, HeelVec3 extent) {
    float slack = slack_at(point);
    return (Probe){wide3_splat(point), wide3_splat(reach_of(extent, slack)), wide_splat(slack)};
}

WIDE_INLINE Wide box_gap(const NavBlock *block, uint32_t axis, Wide at) {
    return wide_max3(wide_sub(wide_load(&block->low[axis]), at),
                     wide_sub(at, wide_load(&block->high[axis])), wide_zero());
}

WIDE_INLINE Wide plane_gap(const Lanes plane[4], const Probe *probe) {
    Wide3 normal = wide3_load(plane);
    Wide in_plan = wide_add(wide_mul(normal.x, probe->point.x), wide_mul(normal.y, probe->point.y));
    return wide_add(in_plan, wide_sub(wide_mul(normal.z, probe->point.z), wide_load(&plane[3])));
}

// All but exact unless a corner is nearest, and infinite for a triangle that is plainly out of
// reach. `outside` is how far the point is beyond the furthest fence.
WIDE_INLINE Wide lower_bounds(const NavBlock *block, const Probe *probe, Wide *outside) {
    Wide3 gaps = {box_gap(block, 0, probe->point.x), box_gap(block, 1, probe->point.y),
                  box_gap(block, 2, probe->point.z)};
    WideMask too_far =
        wide_or(wide_or(wide_less(probe->reach.x, gaps.x), wide_less(probe->reach.y, gaps.y)),
                wide_less(probe->reach.z, gaps.z));
    Wide to_box = wide_select(too_far, wide_splat(INFINITY), wide3_dot(gaps, gaps));
    *outside = wide_max3(plane_gap(block->fences[0], probe), plane_gap(block->fences[1], probe),
                         plane_gap(block->fences[2], probe));
    Wide height = plane_gap(block->plane, probe);
    Wide aside = wide_max(*outside, wide_zero());
    return wide_max(to_box, wide_add(wide_mul(aside, aside), wide_mul(height, height)));
}

// How far the box's nearest corner is outside an upright plane through the edge, scaled by 1 or
// less. That plane is a sum of the fence and the triangle's own. An infinite reach may give NaN,
// which rules nothing out.
WIDE_INLINE Wide box_beyond_edge(const Lanes fence[4], Wide3 normal, Wide depth,
                                 const Probe *probe) {
    Wide3 outwards = wide3_load(fence);
    Wide gap = wide_add(wide_mul(normal.z, plane_gap(fence, probe)), wide_mul(outwards.z, depth));
    Wide x = wide_cross2(outwards.x, outwards.z, normal.x, normal.z);
    Wide y = wide_cross2(outwards.y, outwards.z, normal.y, normal.z);
    return wide_sub(gap, wide_add(wide_mul(wide_abs(x), probe->reach.x),
                                  wide_mul(wide_abs(y), probe->reach.y)));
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
    Wide depth = wide_negate(plane_gap(block->plane, probe));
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
    Wide beyond = wide_max3(box_beyond_edge(block->fences[0], normal, depth, probe),
                            box_beyond_edge(block->fences[1], normal, depth, probe),
                            box_beyond_edge(block->fences[2], normal, depth, probe));
    // Two planes may each be out by the slack, and by a share of their distance.
    Wide extents = wide_add(wide_add(probe->reach.x, probe->reach.y), wide_abs(depth));
    Wide error = wide_add(probe->slack, wide_mul(extents, wide_splat(SLACK_SHARE)));
    // A spare lane's bound is NaN, which leaves `known`.
    return wide_select(wide_less(wide_add(error, error), beyond), wide_splat(INFINITY),
                       wide_max(wide_mul(bound, wide_splat(margin)), known));
}

#endif
