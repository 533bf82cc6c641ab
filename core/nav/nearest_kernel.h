// The nearest point, for one back end of math/wide.h. Floats give eight triangles at a time a lower
// bound on their distance; doubles then measure the few that could win, usually one.
#ifndef HEEL_NAV_NEAREST_KERNEL_H
#define HEEL_NAV_NEAREST_KERNEL_H

#include "nav/nearest.h"
#include "nav/nearest_shortlist.h"

WIDE_INLINE void offer_rivals(Nearest *search, const Shortlist *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t lanes = lanes_within(wide_load(&list->bounds[i]), search->bound);
        for (; lanes; lanes &= lanes - 1) {
            uint32_t triangle = triangle_in_lane(&list->blocks[i].triangles, lowest_lane(lanes));
            if (triangle != list->leader &&
                list->bounds[i].at[lowest_lane(lanes)] <= search->bound) {
                heel_nav_offer_triangle(search, triangle);
            }
        }
    }
}

// Clipping is dear, so the bounds are tightened before any is done.
WIDE_APART void search_clipped(Nearest *search, Shortlist *list) {
    uint32_t refused = list->leader;
    tighten_shortlist(list, search->point, search->extent, search->bound);
    if (list->least > search->bound) {
        return;
    }
    if (list->leader == refused) {
        heel_nav_offer_clipped(search, list->leader);
    } else {
        heel_nav_offer_triangle(search, list->leader);
    }
}

// The leader goes first, as it nearly always rules out all the others.
WIDE_INLINE void search_shortlist(Nearest *search, Shortlist *list) {
    if (list->least > search->bound) {
        return;
    }
    if (!nearest_try_whole(search, list->leader)) {
        search_clipped(search, list);
    }
    if (lanes_within(wide_load(&list->rivals), search->bound)) {
        offer_rivals(search, list);
    }
}

WIDE_APART void search_tree(Nearest *search) {
    const NavIndex *index = &search->mesh->index;
    NavBox box = box_around(search->point, reach_of(search->extent, search->slack));
    Descent descent;
    descent_begin(&descent, index->nodes, 0);
    for (const NavNode *leaf; (leaf = descent_next(&descent, search, &box));) {
        Probe probe = probe_at(search->point, search->extent);
        Shortlist list;
        make_shortlist(&list, &probe, &index->tree_blocks[leaf->first], 1);
        search_shortlist(search, &list);
    }
}

WIDE_INLINE bool fits_cell(HeelVec3 point, HeelVec3 extent) {
    HeelVec3 reach = reach_of(extent, slack_at(point));
    return max_float(reach.x, reach.y) <= NAV_CELL_REACH;
}

// `list` is that of the point's cell, or NULL if the cell is crowded.
WIDE_APART bool search_fully(const HeelNavmesh *mesh, HeelVec3 point, HeelVec3 extent,
                             Shortlist *list, HeelNavPoint *nearest) {
    Nearest search;
    nearest_begin(&search, mesh, point, extent);
    if (list) {
        search_shortlist(&search, list);
    }
    if (!list || (!fits_cell(point, extent) && search.bound > NAV_CELL_REACH * NAV_CELL_REACH &&
                  mesh->triangle_count > 0)) {
        search_tree(&search);
    }
    if (search.triangle == NO_TRIANGLE) {
        return false;
    }
    *nearest = nearest_answer(&search);
    return true;
}

// Whether the doubles would round to the point at the triangle's own height. They would not if it
// snaps, if their error outweighs a height near 0, or if they change the sign of a zero.
WIDE_INLINE bool drops_straight(const HeelVec3 corners[3], HeelVec3 point, HeelVec3 extent) {
    float z = corners[0].z;
    float drop = fabsf(z - point.z);
    float slack = slack_at(point);
    return ((z == corners[1].z) & (z == corners[2].z)) && drop > slack &&
           drop + slack < extent.z * (1 - SLACK_SHARE) && drop * SLACK_SHARE < fabsf(z) &&
           point.x * point.y != 0;
}

// The usual case: the point is straight over the leader, which has no rival. False if its foot is
// outside the box, or a triangle that the cell does not list could be nearer.
WIDE_INLINE bool drop_onto_leader(const HeelNavmesh *mesh, HeelVec3 point, HeelVec3 extent,
                                  const Shortlist *list, HeelNavPoint *nearest) {
    const NavTriangle *leader = &mesh->triangles[list->leader];
    const HeelVec3 *corners = leader->corners;
    if (drops_straight(corners, point, extent) && fits_cell(point, extent)) {
        *nearest = nav_point(mesh, leader->polygon, vec3_at_height(point, corners[0].z));
        return true;
    }
    NavOffset offset = plane_nearest(offset_to(corners[0], point), triangle_normal(corners));
    float room = min_float(min_float(extent.x, extent.y), min_float(extent.z, NAV_CELL_REACH)) -
                 4 * slack_at(point);
    if (!(list->least < room * fabsf(room)) &&
        !(fits_cell(point, extent) && offset_in_box(offset, point, extent))) {
        return false;
    }
    Nearest search;
    nearest_begin(&search, mesh, point, extent);
    search.triangle = list->leader;
    if (offset_dot(offset, offset) > search.snap_squared) {
        search.offset = offset;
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
    uint32_t first = cells_find(&mesh->index.cells, point.x, point.y);
    uint32_t count = mesh->index.run_lengths[first];
    if (count > NAV_CELL_BLOCKS) {
        return search_fully(mesh, point, extent, NULL, nearest);
    }
    Probe probe = probe_at(point, extent);
    Shortlist list;
    if (make_shortlist(&list, &probe, &mesh->index.cell_blocks[first], count) &&
        drop_onto_leader(mesh, point, extent, &list, nearest)) {
        return true;
    }
    if (list.least > FLT_MAX && fits_cell(point, extent)) {
        return false;
    }
    return search_fully(mesh, point, extent, &list, nearest);
}

#endif
