// The nearest point, for one back end of math/wide.h. Floats give eight triangles at a time a lower
// bound on their distance; doubles then measure the few that could win, usually one.
#ifndef HEEL_NAV_NEAREST_KERNEL_H
#define HEEL_NAV_NEAREST_KERNEL_H

#include "nav/nearest.h"
#include "nav/nearest_bounds.h"

// The bounds of some blocks, and the triangle whose bound is least.
typedef struct Shortlist {
    Lanes bounds[NAV_CELL_BLOCKS];
    Lanes overhangs[NAV_CELL_BLOCKS];
    const uint32_t *blocks;
    uint32_t count;
    uint32_t place, lane;
    float least;
} Shortlist;

// For each lane, over the blocks so far.
typedef struct Leaders {
    Wide least, second, place_of_least, place;
} Leaders;

WIDE_INLINE Leaders no_leaders(void) {
    return (Leaders){wide_splat(INFINITY), wide_splat(INFINITY), wide_zero(), wide_zero()};
}

WIDE_INLINE void enter_bounds(Leaders *leaders, Lanes *kept, Wide bounds) {
    wide_store(kept, bounds);
    leaders->place_of_least =
        wide_select(wide_less(bounds, leaders->least), leaders->place, leaders->place_of_least);
    leaders->second = wide_min(leaders->second, wide_max(bounds, leaders->least));
    leaders->least = wide_min(bounds, leaders->least);
    leaders->place = wide_add(leaders->place, wide_splat(1));
}

WIDE_INLINE void choose_leader(Shortlist *list, const Leaders *leaders) {
    Wide negated = wide_sub(wide_splat(-FLT_MIN), leaders->least); // Never -0.
    Wide highest = wide_highest(negated);
    Lanes places;
    wide_store(&places, leaders->place_of_least);
    list->lane = lowest_lane(wide_bits(wide_equal(negated, highest)));
    list->place = (uint32_t)places.at[list->lane];
    list->least = -wide_first(highest);
}

WIDE_INLINE Leaders make_shortlist(Shortlist *list, const HeelNavmesh *mesh, const Probe *probe,
                                   const uint32_t *blocks, uint32_t count) {
    list->blocks = blocks;
    list->count = count;
    Leaders leaders = no_leaders();
    for (uint32_t i = 0; i < count; i++) {
        enter_bounds(&leaders, &list->bounds[i],
                     lower_bounds(&mesh->index.blocks[blocks[i]], probe, &list->overhangs[i]));
    }
    choose_leader(list, &leaders);
    return leaders;
}

WIDE_INLINE uint32_t leading_triangle(const Shortlist *list, const HeelNavmesh *mesh) {
    return mesh->index.blocks[list->blocks[list->place]].triangles[list->lane];
}

WIDE_INLINE uint32_t lanes_within(Wide bounds, float limit) {
    return wide_bits(wide_less_equal(bounds, wide_splat(limit)));
}

WIDE_INLINE void tighten_shortlist(Shortlist *list, const Nearest *search) {
    Probe probe = probe_at(search->point, search->extent);
    Leaders leaders = no_leaders();
    for (uint32_t i = 0; i < list->count; i++) {
        Wide bounds = wide_load(&list->bounds[i]);
        if (lanes_within(bounds, search->bound)) {
            bounds = clipped_bounds(&search->mesh->index.blocks[list->blocks[i]], &probe, bounds);
        }
        enter_bounds(&leaders, &list->bounds[i], bounds);
    }
    choose_leader(list, &leaders);
}

// The leader goes first, as it nearly always rules out all the others. Clipping is dear, so if the
// leader needs it the bounds are tightened before any is done.
static void search_shortlist(Nearest *search, Shortlist *list) {
    uint32_t leader = leading_triangle(list, search->mesh);
    if (!nearest_try_whole(search, leader)) {
        tighten_shortlist(list, search);
        if (list->least > search->bound) {
            return;
        }
        uint32_t next = leading_triangle(list, search->mesh);
        if (next == leader) {
            heel_nav_offer_clipped(search, leader);
        } else {
            heel_nav_offer_triangle(search, next);
        }
    }
    for (uint32_t i = 0; i < list->count; i++) {
        const NavBlock *block = &search->mesh->index.blocks[list->blocks[i]];
        uint32_t lanes = lanes_within(wide_load(&list->bounds[i]), search->bound) &
                         ~((uint32_t)(i == list->place) << list->lane);
        for (; lanes; lanes &= lanes - 1) {
            if (list->bounds[i].at[lowest_lane(lanes)] <= search->bound) {
                heel_nav_offer_triangle(search, block->triangles[lowest_lane(lanes)]);
            }
        }
    }
}

static void search_tree(Nearest *search) {
    Probe probe = probe_at(search->point, search->extent);
    NavBox box = box_around(search->point, reach_of(search->extent, slack_at(search->point)));
    Descent descent;
    descent_begin(&descent, search->mesh->index.nodes, 0);
    for (const NavNode *leaf; (leaf = descent_next(&descent, search, &box));) {
        Shortlist list;
        make_shortlist(&list, search->mesh, &probe, &leaf->first, 1);
        if (list.least <= search->bound) {
            search_shortlist(search, &list);
        }
    }
}

// `list` is that of the point's cell, or NULL if the cell is crowded.
static bool search_fully(const HeelNavmesh *mesh, HeelVec3 point, HeelVec3 extent, Shortlist *list,
                         HeelNavPoint *nearest) {
    Nearest search;
    nearest_begin(&search, mesh, point, extent);
    if (list && list->least <= search.bound) {
        search_shortlist(&search, list);
    }
    HeelVec3 reach = reach_of(extent, slack_at(point));
    if (!list || (max_float(reach.x, reach.y) > NAV_CELL_REACH &&
                  search.bound > NAV_CELL_REACH * NAV_CELL_REACH && mesh->triangle_count > 0)) {
        search_tree(&search);
    }
    if (search.triangle == NO_TRIANGLE) {
        return false;
    }
    *nearest = nearest_answer(&search);
    return true;
}

// The usual case: the point is just above or below the middle of the leader, and no other triangle
// comes close. False if that is not certain.
WIDE_INLINE bool drop_onto_leader(const HeelNavmesh *mesh, HeelVec3 point, HeelVec3 extent,
                                  const Shortlist *list, const Leaders *leaders,
                                  HeelNavPoint *nearest) {
    float slack = slack_at(point);
    float room = min_float(min_float(extent.x, extent.y), min_float(extent.z, NAV_CELL_REACH)) -
                 (3 * slack + NAV_FENCE_ERROR);
    if (!(list->least < room * fabsf(room) &&
          list->overhangs[list->place].at[list->lane] < -2 * slack - NAV_FENCE_ERROR)) {
        return false;
    }
    Nearest search;
    nearest_begin(&search, mesh, point, extent);
    uint32_t leader = leading_triangle(list, mesh);
    const HeelVec3 *corners = mesh->triangles[leader].corners;
    NavOffset offset = plane_nearest(offset_to(corners[0], point), triangle_normal(corners));
    double distance = offset_dot(offset, offset);
    if (distance <= search.snap_squared) {
        offset = (NavOffset){{0, 0, 0}};
    }
    nearest_offer(&search, leader, offset, distance);
    if ((lanes_within(leaders->least, search.bound) & ~(1U << list->lane)) |
        lanes_within(leaders->second, search.bound)) {
        return false;
    }
    *nearest = nearest_answer(&search);
    return true;
}

WIDE_INLINE bool find_nearest(const HeelNavmesh *mesh, HeelVec3 point, HeelVec3 extent,
                              HeelNavPoint *nearest) {
    // The sum is needed anyway, and settles it for any but a wild point.
    bool in_range = fabsf(point.x) + fabsf(point.y) + fabsf(point.z) <= NAV_MAX_QUERY ||
                    within_magnitude(point, NAV_MAX_QUERY);
    if (!in_range || !(extent.x >= 0 && extent.y >= 0 && extent.z >= 0)) {
        return false;
    }
    const NavCellLists *cells = &mesh->index.cells;
    const uint32_t *starts =
        &cells->starts[cell_row(cells, point.y) * cells->columns + cell_column(cells, point.x)];
    uint32_t count = starts[1] - starts[0];
    if (count > NAV_CELL_BLOCKS) {
        return search_fully(mesh, point, extent, NULL, nearest);
    }
    Probe probe = probe_at(point, extent);
    Shortlist list;
    Leaders leaders = make_shortlist(&list, mesh, &probe, cells->blocks + starts[0], count);
    return drop_onto_leader(mesh, point, extent, &list, &leaders, nearest) ||
           search_fully(mesh, point, extent, &list, nearest);
}

#endif
