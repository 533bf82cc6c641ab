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
    uint32_t link_count = navmesh->link_count + navmesh->jumps.count;
    made->allocator = memory;
    made->mesh = navmesh;
    made->records = heel_allocate(&memory, link_count, sizeof(NavRecord));
    made->heap.open = heel_allocate(&memory, link_count, sizeof(NavOpen));
    made->heap.slots = heel_allocate(&memory, link_count, sizeof(uint32_t));
    made->corridor.links = heel_allocate(&memory, link_count, sizeof(uint32_t));
    made->spare.links = heel_allocate(&memory, link_count, sizeof(uint32_t));
    made->places = heel_allocate(&memory, navmesh->polygon_count, sizeof(uint32_t));
    made->bends = heel_allocate(&memory, link_count, sizeof(NavBend));
    made->jumps = heel_allocate(&memory, navmesh->jumps.count, sizeof(uint32_t));
    if (!made->records || !made->heap.open || !made->heap.slots || !made->corridor.links ||
        !made->spare.links || !made->places || !made->bends || !made->jumps) {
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
    heel_release(&allocator, search->jumps);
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

static bool is_straight(const HeelNavmesh *mesh, HeelNavPoint from, HeelNavPoint to) {
    return from.polygon == to.polygon || heel_nav_line_is_clear(mesh, from, to);
}

static void add_walk(HeelNavSearch *search, HeelNavPoint from, HeelNavPoint to, HeelPath *path) {
    HeelVec3 last = from.position;
    add_point(path, from, &last);
    if (!is_straight(search->mesh, from, to)) {
        add_corners(search, from, to, path, &last);
    }
    add_point(path, to, &last);
}

static void add_walks_and_jumps(HeelNavSearch *search, HeelNavPoint from, HeelNavPoint to,
                                uint32_t jump_count, HeelPath *path) {
    for (uint32_t i = jump_count; i-- > 0;) {
        const NavJump *jump = &search->mesh->jumps.items[search->jumps[i]];
        add_walk(search, from, jump->from, path);
        HeelVec3 last = jump->from.position;
        HeelVec3 middle = vec3_lerp(last, jump->to.position, 0.5f);
        add_point(path, (HeelNavPoint){middle, HEEL_ON_LINK, jump->to.island}, &last);
        path->length += vec3_distance(middle, jump->to.position);
        from = jump->to;
    }
    add_walk(search, from, to, path);
}

// How many jumps to take. The search overrates a walk, so one that it passed over is measured.
static uint32_t jumps_to_take(HeelNavSearch *search, HeelNavPoint from, HeelNavPoint to) {
    const NavJumps *jumps = &search->mesh->jumps;
    if (from.island >= jumps->joined_islands) {
        return 0;
    }
    bool can_walk = jumps->pieces[from.polygon] == jumps->pieces[to.polygon];
    if (can_walk && is_straight(search->mesh, from, to)) {
        return 0;
    }
    uint32_t count = heel_nav_choose_jumps(search, from, to);
    if (count == 0 || !can_walk) {
        return count;
    }
    HeelPath walking = {0}, jumping = {0};
    add_walk(search, from, to, &walking);
    add_walks_and_jumps(search, from, to, count, &jumping);
    return jumping.length < walking.length ? count : 0;
}

HeelPathStatus heel_nav_search_path(HeelNavSearch *search, HeelNavPoint from, HeelNavPoint to,
                                    HeelPath *path) {
    const HeelNavmesh *mesh = search->mesh;
    *path = (HeelPath){.points = path->points, .capacity = path->capacity};
    if (!nav_point_is_valid(mesh, from) || !within_magnitude(to.position, NAV_MAX_QUERY)) {
        return HEEL_PATH_NONE;
    }
    from = nav_point(mesh, from.polygon, from.position);
    bool reachable = to.polygon < mesh->polygon_count &&
                     heel_navmesh_reaches(mesh, from.island, mesh->polygons[to.polygon].island);
    to = reachable ? nav_point(mesh, to.polygon, to.position)
                   : heel_nav_island_nearest(mesh, from.island, to.position);
    add_walks_and_jumps(search, from, to, jumps_to_take(search, from, to), path);
    return reachable ? HEEL_PATH_COMPLETE : HEEL_PATH_PARTIAL;
}
