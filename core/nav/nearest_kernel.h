// The nearest point, for one back end of math/wide.h. Floats give eight triangles at a time a lower
// bound on their distance; doubles then measure the few that could win, usually one.
#ifndef HEEL_NAV_NEAREST_KERNEL_H
#define HEEL_NAV_NEAREST_KERNEL_H

#include "math/wide.h"
#include "nav/nearest.h"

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
    const float most = 2 * NAV_MAX_QUERY;
    HeelVec3 finite = {min_float(extent.x, most), min_float(extent.y, most),
                       min_float(extent.z, most)};
    return vec3_add_scaled(vec3(slack, slack, slack), finite, 1 + SLACK_SHARE);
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

// No triangle's squared distance is less. It is infinite for one whose box is out of reach.
WIDE_INLINE Wide lower_bounds(const NavBlock *block, const Probe *probe) {
    Wide x = box_gap(block, 0, probe->point.x);
    Wide y = box_gap(block, 1, probe->point.y);
    Wide z = box_gap(block, 2, probe->point.z);
    Wide outside = wide_max3(edge_gap(block->edges[0], probe), edge_gap(block->edges[1], probe),
                             edge_gap(block->edges[2], probe));
    Wide in_plan =
        wide_max(squared_beyond(outside, probe->slack), wide_add(wide_mul(x, x), wide_mul(y, y)));
    Wide height =
        wide_sub(wide3_dot(wide3_load(block->plane), probe->point), wide_load(&block->plane[3]));
    Wide bound =
        wide_max(wide_add(in_plan, wide_mul(z, z)), squared_beyond(wide_abs(height), probe->slack));
    WideMask in_reach =
        wide_and(wide_and(wide_less_equal(x, probe->reach.x), wide_less_equal(y, probe->reach.y)),
                 wide_less_equal(z, probe->reach.z));
    return wide_select(in_reach, bound, wide_splat(INFINITY));
}

static void try_lanes(Nearest *search, const NavBlock *block, const Lanes *bounds, uint32_t lanes) {
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_lane(lanes);
        if (bounds->at[lane] <= search->bound) {
            nearest_try(search, block->triangles[lane]);
        }
    }
}

WIDE_INLINE uint32_t hopeful_lanes(const Nearest *search, const Lanes *bounds) {
    return wide_bits(wide_less_equal(wide_load(bounds), wide_splat(search->bound)));
}

// The triangle with the least bound goes first, as it nearly always rules out all the others.
WIDE_INLINE void search_blocks(Nearest *search, const Probe *probe, const uint32_t *listed,
                               uint32_t count) {
    const NavBlock *blocks = search->mesh->index.blocks;
    Lanes bounds[NAV_CELL_BLOCKS];
    Wide least = wide_splat(INFINITY);
    Wide place = wide_zero();
    Wide place_of_least = wide_zero();
    for (uint32_t i = 0; i < count; i++) {
        Wide bound = lower_bounds(&blocks[listed[i]], probe);
        wide_store(&bounds[i], bound);
        place_of_least = wide_select(wide_less(bound, least), place, place_of_least);
        least = wide_min(bound, least);
        place = wide_add(place, wide_splat(1));
    }
    Wide negated = wide_sub(wide_splat(-FLT_MIN), least); // Never -0.
    Wide highest = wide_highest(negated);
    if (count == 0 || -wide_first(highest) > search->bound) {
        return;
    }
    uint32_t lane = lowest_lane(wide_bits(wide_equal(negated, highest)));
    Lanes places;
    wide_store(&places, place_of_least);
    uint32_t first = (uint32_t)places.at[lane];
    nearest_try(search, blocks[listed[first]].triangles[lane]);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t lanes = hopeful_lanes(search, &bounds[i]) & ~((uint32_t)(i == first) << lane);
        if (lanes) {
            try_lanes(search, &blocks[listed[i]], &bounds[i], lanes);
        }
    }
}

static void search_tree(Nearest *search) {
    float slack = slack_at(search->point);
    HeelVec3 reach = reach_of(search->extent, slack);
    Probe probe = {wide3_splat(search->point), wide3_splat(reach), wide_splat(slack)};
    NavBox box = box_around(search->point, reach);
    Descent descent;
    descent_begin(&descent, search->mesh->index.nodes, 0);
    for (const NavNode *leaf; (leaf = descent_next(&descent, search, &box));) {
        search_blocks(search, &probe, &leaf->first, 1);
    }
}

WIDE_INLINE bool find_nearest(const HeelNavmesh *mesh, HeelVec3 point, HeelVec3 extent,
                              HeelNavPoint *nearest) {
    if (!within_magnitude(point, NAV_MAX_QUERY) ||
        !(extent.x >= 0 && extent.y >= 0 && extent.z >= 0)) {
        return false;
    }
    const NavCellLists *cells = &mesh->index.cells;
    const uint32_t *starts =
        &cells->starts[cell_row(cells, point.y) * cells->columns + cell_column(cells, point.x)];
    uint32_t count = starts[1] - starts[0];
    bool crowded = count > NAV_CELL_BLOCKS;
    float slack = slack_at(point);
    HeelVec3 reach = reach_of(extent, slack);
    Nearest search;
    nearest_begin(&search, mesh, point, extent);
    if (!crowded) {
        Probe probe = {wide3_splat(point), wide3_splat(reach), wide_splat(slack)};
        search_blocks(&search, &probe, cells->blocks + starts[0], count);
    }
    if (crowded || (max_float(reach.x, reach.y) > NAV_CELL_REACH &&
                    search.bound > NAV_CELL_REACH * NAV_CELL_REACH && mesh->triangle_count > 0)) {
        search_tree(&search);
    }
    if (search.triangle == NO_TRIANGLE) {
        return false;
    }
    *nearest = nearest_answer(&search);
    return true;
}

#endif
