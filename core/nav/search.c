#include "nav/search.h"

#include "base/memory.h"

HeelStatus heel_nav_search_create(const HeelNavmesh *navmesh, const HeelAllocator *allocator,
                                  HeelNavSearch **search) {
    if (!search) {
        return HEEL_INVALID;
    }
    *search = NULL;
    if (!navmesh) {
        return HEEL_INVALID;
    }
    HeelAllocator memory = heel_allocator_or_default(allocator);
    HeelNavSearch *made = heel_allocate(&memory, 1, sizeof(HeelNavSearch));
    if (!made) {
        return HEEL_OUT_OF_MEMORY;
    }
    uint32_t link_count = navmesh->link_count;
    made->allocator = memory;
    made->mesh = navmesh;
    made->records = heel_allocate(&memory, link_count, sizeof(NavRecord));
    made->heap.open = heel_allocate(&memory, link_count, sizeof(NavOpen));
    made->heap.slots = heel_allocate(&memory, link_count, sizeof(uint32_t));
    made->corridor.links = heel_allocate(&memory, link_count, sizeof(uint32_t));
    made->spare.links = heel_allocate(&memory, link_count, sizeof(uint32_t));
    made->places = heel_allocate(&memory, navmesh->polygon_count, sizeof(uint32_t));
    made->bends = heel_allocate(&memory, link_count, sizeof(NavBend));
    if (!made->records || !made->heap.open || !made->heap.slots || !made->corridor.links ||
        !made->spare.links || !made->places || !made->bends) {
        heel_nav_search_destroy(made);
        return HEEL_OUT_OF_MEMORY;
    }
    *search = made;
    return HEEL_OK;
}

void heel_nav_search_destroy(HeelNavSearch *search) {
    if (!search) {
        return;
    }
    HeelAllocator allocator = search->allocator;
    heel_release(&allocator, search->records);
    heel_release(&allocator, search->heap.open);
    heel_release(&allocator, search->heap.slots);
    heel_release(&allocator, search->corridor.links);
    heel_release(&allocator, search->spare.links);
    heel_release(&allocator, search->places);
    heel_release(&allocator, search->bends);
    heel_release(&allocator, search);
}

static void add_point(HeelPath *path, HeelNavPoint point, HeelVec3 *last) {
    path->length += vec3_distance(*last, point.position);
    *last = point.position;
    if (path->count < path->capacity) {
        path->points[path->count++] = point;
    } else {
        path->truncated = true;
    }
}

static void add_corners(HeelNavSearch *search, HeelNavPoint from, HeelNavPoint to, HeelPath *path,
                        HeelVec3 *last) {
    heel_nav_find_corridor(search, from, to);
    heel_nav_pull_taut(search, from, to);
    for (uint32_t i = 0; i < search->bend_count; i++) {
        const NavLink *link = corridor_link(search, search->bends[i].place);
        HeelVec3 corner = link_end(link, search->bends[i].left);
        // An earlier corner may be at the goal in plan and yet on another floor.
        bool is_goal = i + 1 == search->bend_count &&
                       flat_distance(flat(corner), flat(to.position)) <= search->mesh->tolerance;
        if (!is_goal) {
            add_point(path, nav_point(search->mesh, link->to, corner), last);
        }
    }
}

HeelPathStatus heel_nav_search_path(HeelNavSearch *search, HeelNavPoint from, HeelNavPoint to,
                                    HeelPath *path) {
    const HeelNavmesh *mesh = search->mesh;
    *path = (HeelPath){.points = path->points, .capacity = path->capacity};
    if (!nav_point_is_valid(mesh, from) || !within_magnitude(to.position, NAV_MAX_QUERY)) {
        return HEEL_PATH_NONE;
    }
    from = nav_point(mesh, from.polygon, from.position);
    bool reachable =
        to.polygon < mesh->polygon_count && mesh->polygons[to.polygon].island == from.island;
    to = reachable ? nav_point(mesh, to.polygon, to.position)
                   : heel_nav_island_nearest(mesh, from.island, to.position);
    HeelVec3 last = from.position;
    add_point(path, from, &last);
    if (from.polygon != to.polygon && !heel_nav_line_is_clear(mesh, from, to)) {
        add_corners(search, from, to, path, &last);
    }
    add_point(path, to, &last);
    return reachable ? HEEL_PATH_COMPLETE : HEEL_PATH_PARTIAL;
}
