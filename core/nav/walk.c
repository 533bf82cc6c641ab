#include "nav/walk.h"

void heel_nav_walk_begin(NavWalk *walk, const HeelNavmesh *mesh, uint32_t polygon, Plan from,
                         Plan to) {
    walk->mesh = mesh;
    walk->from = from;
    walk->to = to;
    walk->length = flat_distance(from, to);
    walk->visits[0] = (NavVisit){polygon, 0};
    walk->found = 1;
    walk->taken = 0;
}

// Whether the link comes within the tolerance of the walk, and at what fraction of the walk.
static bool touches(const NavWalk *walk, const NavLink *link, double *fraction) {
    double reach = 2 * walk->mesh->tolerance; // Either may be out by the tolerance.
    Plan left = flat(link->left);
    Plan right = flat(link->right);
    double left_side = flat_side(walk->from, walk->to, left);
    double right_side = flat_side(walk->from, walk->to, right);
    double margin = reach * walk->length;
    if (((left_side > margin) & (right_side > margin)) |
        ((left_side < -margin) & (right_side < -margin))) {
        return false;
    }
    double before = flat_side(right, left, walk->from);
    double after = flat_side(right, left, walk->to);
    if (left_side * right_side < 0 && before * after < 0) {
        *fraction = before / (before - after);
        return true;
    }
    if (segment_is_near(left, right, walk->from, reach)) {
        *fraction = 0;
        return true;
    }
    *fraction = 1;
    bool touched = segment_is_near(left, right, walk->to, reach);
    const Plan ends[2] = {left, right};
    for (uint32_t i = 0; i < 2; i++) {
        if (segment_is_near(walk->from, walk->to, ends[i], reach)) {
            *fraction = clamp_double(segment_fraction(walk->from, walk->to, ends[i]), 0, *fraction);
            touched = true;
        }
    }
    return touched;
}

static bool was_found(const NavWalk *walk, uint32_t polygon, uint32_t among_latest) {
    uint32_t oldest = walk->found > among_latest ? walk->found - among_latest : 0;
    for (uint32_t i = walk->found; i-- > oldest;) {
        if (walk->visits[i % NAV_WALK_MEMORY].polygon == polygon) {
            return true;
        }
    }
    return false;
}

static void spread_from(NavWalk *walk, uint32_t polygon) {
    const NavLink *end = links_end(walk->mesh, polygon);
    for (const NavLink *link = links_begin(walk->mesh, polygon); link < end; link++) {
        double fraction;
        // The first test is a short cut for the way back.
        if (!was_found(walk, link->to, 2) && touches(walk, link, &fraction) &&
            !was_found(walk, link->to, NAV_WALK_MEMORY) &&
            walk->found - walk->taken < NAV_WALK_MEMORY) {
            walk->visits[walk->found++ % NAV_WALK_MEMORY] =
                (NavVisit){link->to, fraction * walk->length};
        }
    }
}

bool heel_nav_walk_next(NavWalk *walk, NavVisit *visit) {
    if (walk->taken > 0) {
        spread_from(walk, walk->visits[(walk->taken - 1) % NAV_WALK_MEMORY].polygon);
    }
    if (walk->taken == walk->found || walk->taken > walk->mesh->link_count) {
        return false;
    }
    *visit = walk->visits[walk->taken++ % NAV_WALK_MEMORY];
    return true;
}

bool heel_nav_line_is_clear(const HeelNavmesh *mesh, HeelNavPoint from, HeelNavPoint to) {
    NavWalk walk;
    heel_nav_walk_begin(&walk, mesh, from.polygon, flat(from.position), flat(to.position));
    for (NavVisit visit; heel_nav_walk_next(&walk, &visit);) {
        if (visit.polygon == to.polygon) {
            return true;
        }
    }
    return false;
}
