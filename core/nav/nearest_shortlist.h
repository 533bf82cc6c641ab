// The bounds of a run of blocks, and its leader: the triangle whose bound is least.
#ifndef HEEL_NAV_NEAREST_SHORTLIST_H
#define HEEL_NAV_NEAREST_SHORTLIST_H

#include "nav/nearest_bounds.h"

#include <float.h>

typedef struct Shortlist {
    Lanes bounds[NAV_CELL_BLOCKS];
    Lanes rivals; // Each lane's least bound, leaving out the leader's.
    const NavBlock *blocks;
    uint32_t count;
    uint32_t leader;
    float least;
} Shortlist;

// For each lane, over the blocks so far.
typedef struct Leaders {
    Wide least, second;
    Wide triangle, outside; // Of the least.
} Leaders;

WIDE_INLINE Leaders no_leaders(void) {
    return (Leaders){wide_splat(INFINITY), wide_splat(INFINITY), wide_zero(), wide_zero()};
}

WIDE_INLINE uint32_t lanes_within(Wide bounds, float limit) {
    return wide_bits(wide_less_equal(bounds, wide_splat(limit)));
}

WIDE_INLINE void enter_block(Leaders *leaders, Shortlist *list, uint32_t place, Wide bounds,
                             Wide outside) {
    wide_store(&list->bounds[place], bounds);
    WideMask leads = wide_less(bounds, leaders->least);
    leaders->triangle =
        wide_select(leads, wide_load(&list->blocks[place].triangles), leaders->triangle);
    leaders->outside = wide_select(leads, outside, leaders->outside);
    leaders->second = wide_min(leaders->second, wide_max(bounds, leaders->least));
    leaders->least = wide_min(bounds, leaders->least);
}

WIDE_INLINE void choose_leader(Shortlist *list, const Leaders *leaders) {
    Wide negated = wide_sub(wide_splat(-FLT_MIN), leaders->least); // Never -0.
    Wide highest = wide_highest(negated);
    uint32_t lane = lowest_lane(wide_bits(wide_equal(negated, highest)));
    static const Lanes numbers = {{0, 1, 2, 3, 4, 5, 6, 7}};
    WideMask is_leader = wide_equal(wide_load(&numbers), wide_splat(numbers.at[lane]));
    wide_store(&list->rivals, wide_select(is_leader, leaders->second, leaders->least));
    Lanes triangles;
    wide_store(&triangles, leaders->triangle);
    list->leader = triangle_in_lane(&triangles, lane);
    list->least = -wide_first(highest);
}

// No triangle with a greater bound can match a leader that the point is straight over. That takes
// root(least) + 3 slack, and 2 root(least) <= least / c + c for any c, which saves the root.
WIDE_INLINE Wide rival_limit(float least, Wide slack) {
    const float c = 25;
    Wide scale = wide_add(wide_mul(slack, wide_splat(3 / c)), wide_splat(BOUND_MARGIN));
    Wide more = wide_mul(slack, wide_add(wide_mul(slack, wide_splat(10)), wide_splat(3 * c)));
    return wide_add(wide_mul(wide_splat(least), scale), more);
}

// True if the point is certainly straight over the leader, and no other triangle is as near.
WIDE_INLINE bool make_shortlist(Shortlist *list, const Probe *probe, const NavBlock *blocks,
                                uint32_t count) {
    list->blocks = blocks;
    list->count = count;
    Leaders leaders = no_leaders();
    for (uint32_t i = 0; i < count; i++) {
        Wide outside;
        Wide bounds = lower_bounds(&blocks[i], probe, &outside);
        enter_block(&leaders, list, i, bounds, outside);
    }
    choose_leader(list, &leaders);
    Wide most = rival_limit(list->least, probe->slack);
    uint32_t close = wide_bits(wide_less_equal(leaders.least, most));
    uint32_t inside = wide_bits(wide_less(leaders.outside, wide_mul(probe->slack, wide_splat(-2))));
    return !((close & (close - 1)) | (close & ~inside) |
             wide_bits(wide_less_equal(leaders.second, most)));
}

// For when the box cuts triangles short. Those further than `limit` are left alone.
WIDE_INLINE void tighten_shortlist(Shortlist *list, HeelVec3 point, HeelVec3 extent, float limit) {
    Probe probe = probe_at(point, extent);
    Leaders leaders = no_leaders();
    for (uint32_t i = 0; i < list->count; i++) {
        Wide bounds = wide_load(&list->bounds[i]);
        if (lanes_within(bounds, limit)) {
            bounds = clipped_bounds(&list->blocks[i], &probe, bounds);
        }
        enter_block(&leaders, list, i, bounds, wide_zero());
    }
    choose_leader(list, &leaders);
}

#endif
