// Pulls a path taut in its corridor. Where it then bends at a vertex with open ground all round,
// such as the corner of four tiles, the corridor is moved to the vertex's other side and the path
// pulled again, so that it only bends round walls.
#include "nav/search.h"

enum { MAX_REROUTES = 64, MAX_FAN = 32 };

// One side of the funnel.
typedef struct Side {
    Plan point;
    uint32_t place;
} Side;

// Narrows the side to `next` if that is further in. True if `next` is even past the other side,
// which is then a corner. `inwards` is 1 for the right side and -1 for the left.
static inline bool narrow(Plan apex, Side *side, const Side *other, Side next, double inwards,
                          double tolerance) {
    if (inwards * flat_side(apex, side->point, next.point) < 0) {
        return false;
    }
    if (inwards * flat_side(apex, other->point, next.point) > 0 &&
        !segment_is_near(apex, other->point, next.point, tolerance)) {
        return true;
    }
    *side = next;
    return false;
}

// The goal stands as one more link, of no width.
static inline Side side_at(const HeelNavSearch *search, uint32_t place, bool left, Plan goal) {
    bool is_link = place < search->corridor.count;
    return (Side){is_link ? flat(link_end(corridor_link(search, place), left)) : goal, place};
}

// The first corner from `apex` on, looking from link `place`. False if the goal is in sight.
static bool next_bend(const HeelNavSearch *search, Plan apex, uint32_t place, Plan goal,
                      NavBend *bend) {
    double tolerance = 2 * search->mesh->tolerance;
    uint32_t count = search->corridor.count;
    Side left = side_at(search, place, true, goal);
    Side right = side_at(search, place, false, goal);
    // A link that the apex lies on is as good as crossed.
    while (place < count && segment_is_near(left.point, right.point, apex, tolerance)) {
        place++;
        left = side_at(search, place, true, goal);
        right = side_at(search, place, false, goal);
    }
    while (++place <= count) {
        if (narrow(apex, &right, &left, side_at(search, place, false, goal), 1, tolerance)) {
            *bend = (NavBend){left.place, true};
            return true;
        }
        if (narrow(apex, &left, &right, side_at(search, place, true, goal), -1, tolerance)) {
            *bend = (NavBend){right.place, false};
            return true;
        }
    }
    return false;
}

static void find_bends(HeelNavSearch *search, Plan apex, Plan goal) {
    search->bend_count = 0;
    NavBend bend;
    for (uint32_t place = 0; next_bend(search, apex, place, goal, &bend); place = bend.place + 1) {
        search->bends[search->bend_count++] = bend;
        apex = side_at(search, bend.place, bend.left, goal).point;
    }
}

// The corridor's links from `first` up to `end` turn round one vertex; so do `links`, the other
// way.
typedef struct Detour {
    uint32_t first, end;
    uint32_t links[MAX_FAN];
    uint32_t count;
} Detour;

static bool ends_at(const NavLink *link, bool left, Plan vertex) {
    return flat_equal(flat(link_end(link, left)), vertex);
}

// False if a wall is in the way.
static bool go_round_other_side(const HeelNavSearch *search, NavBend bend, Detour *detour) {
    const HeelNavmesh *mesh = search->mesh;
    Plan vertex = flat(link_end(corridor_link(search, bend.place), bend.left));
    uint32_t first = bend.place;
    uint32_t end = bend.place + 1;
    while (first > 0 && ends_at(corridor_link(search, first - 1), bend.left, vertex)) {
        first--;
    }
    while (end < search->corridor.count && ends_at(corridor_link(search, end), bend.left, vertex)) {
        end++;
    }
    detour->first = first;
    detour->end = end;
    detour->count = 0;
    uint32_t polygon = corridor_link(search, first)->from;
    while (polygon != corridor_link(search, end - 1)->to) {
        const NavLink *link = links_begin(mesh, polygon);
        while (link < links_end(mesh, polygon) && !ends_at(link, !bend.left, vertex)) {
            link++;
        }
        if (link == links_end(mesh, polygon) || detour->count == MAX_FAN) {
            return false;
        }
        detour->links[detour->count++] = (uint32_t)(link - mesh->links);
        polygon = link->to;
    }
    return true;
}

// Adds a link to the spare corridor or, if that has been where the link leads, cuts it back.
static void extend_spare(HeelNavSearch *search, uint32_t link, uint32_t start_polygon) {
    const NavLink *links = search->mesh->links;
    NavCorridor *spare = &search->spare;
    uint32_t polygon = links[link].to;
    uint32_t place = search->places[polygon];
    if (polygon == start_polygon) {
        spare->count = 0;
    } else if (place < spare->count && links[spare->links[place]].to == polygon) {
        spare->count = place + 1;
    } else {
        search->places[polygon] = spare->count;
        spare->links[spare->count++] = link;
    }
}

// False if every bend is at a wall.
static bool reroute(HeelNavSearch *search, uint32_t start_polygon) {
    NavCorridor old = search->corridor;
    uint32_t copied = 0;
    search->spare.count = 0;
    for (uint32_t i = 0; i < search->bend_count; i++) {
        Detour detour;
        if (!go_round_other_side(search, search->bends[i], &detour) || detour.first < copied) {
            continue;
        }
        for (; copied < detour.first; copied++) {
            extend_spare(search, old.links[copied], start_polygon);
        }
        for (uint32_t j = 0; j < detour.count; j++) {
            extend_spare(search, detour.links[j], start_polygon);
        }
        copied = detour.end;
    }
    if (copied == 0) {
        return false;
    }
    for (; copied < old.count; copied++) {
        extend_spare(search, old.links[copied], start_polygon);
    }
    search->corridor = search->spare;
    search->spare = old;
    return true;
}

void heel_nav_pull_taut(HeelNavSearch *search, HeelNavPoint from, HeelNavPoint to) {
    uint32_t reroutes = 0;
    do {
        find_bends(search, flat(from.position), flat(to.position));
    } while (reroutes++ < MAX_REROUTES && reroute(search, from.polygon));
}
