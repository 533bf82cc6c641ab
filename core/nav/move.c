// Moves along the surface: straight until a wall is met, then along it while that leads nearer.
#include "nav/walk.h"

#include <float.h>

enum { MAX_SLIDES = 16 };

// Rounding each step of a long walk shifts it sideways. One that should graze a wall's end may then
// meet the wall head on, where it cannot slide. Within this many tolerances, it steps round.
#define CORNER_GRACE 100.0
#define MAX_CORNER_GRACE 5.0

typedef struct Spot {
    uint32_t polygon;
    Plan at;
} Spot;

// True if it arrives. Otherwise `end` is the point nearest `to` of the last polygon entered.
static bool walk_straight(const HeelNavmesh *mesh, Spot start, Plan to, Spot *end) {
    double tolerance = mesh->tolerance;
    double furthest = 0;
    double least = DBL_MAX;
    *end = start;
    NavWalk walk;
    heel_nav_walk_begin(&walk, mesh, start.polygon, start.at, to);
    for (NavVisit visit; heel_nav_walk_next(&walk, &visit);) {
        Plan nearest = heel_nav_polygon_nearest(mesh, visit.polygon, to);
        double distance = flat_distance_squared(nearest, to);
        if (distance <= tolerance * tolerance) {
            *end = (Spot){visit.polygon, to};
            return true;
        }
        bool is_further = visit.entered > furthest + 4 * tolerance;
        if (is_further || (visit.entered >= furthest - 4 * tolerance && distance < least)) {
            furthest = is_further ? visit.entered : furthest;
            least = distance;
            *end = (Spot){visit.polygon, nearest};
        }
    }
    return false;
}

static bool slide(const HeelNavmesh *mesh, Plan from, Plan to, Spot *spot) {
    double reach = flat_distance(from, to) + mesh->tolerance;
    for (uint32_t i = 0; i < MAX_SLIDES; i++) {
        Spot next;
        if (walk_straight(mesh, *spot, to, &next)) {
            *spot = next;
            return true;
        }
        if (flat_distance_squared(next.at, to) >= flat_distance_squared(spot->at, to) ||
            flat_distance(next.at, from) > reach) {
            break;
        }
        *spot = next;
    }
    return false;
}

// Goes on from a corner beside `spot`, in the walk's direction, if the way from there is open.
static void step_round_corner(const HeelNavmesh *mesh, Plan from, Plan to, Spot *spot) {
    double grace = clamp_double(CORNER_GRACE * mesh->tolerance, 0, MAX_CORNER_GRACE);
    double length = flat_distance(from, to);
    double reach = length > grace ? length : grace;
    const NavLink *end = links_end(mesh, spot->polygon);
    for (const NavLink *link = links_begin(mesh, spot->polygon); link < end; link++) {
        Plan left = flat(link->left);
        Plan right = flat(link->right);
        bool by_left = flat_distance_squared(left, spot->at) <= grace * grace;
        Spot corner = {spot->polygon, by_left ? left : right};
        if (flat_distance(corner.at, spot->at) > grace || flat_distance(from, corner.at) > reach) {
            continue;
        }
        Plan heading = flat_sub(to, from);
        Spot beyond;
        if (walk_straight(mesh, corner, flat_add_scaled(corner.at, heading, grace / length),
                          &beyond)) {
            double rest = clamp_double(1 - flat_distance(from, corner.at) / length, 0, 1);
            *spot = corner;
            slide(mesh, corner.at, flat_add_scaled(corner.at, heading, rest), spot);
            return;
        }
    }
}

HeelNavPoint heel_navmesh_move(const HeelNavmesh *navmesh, HeelNavPoint from, HeelVec3 to) {
    Plan start = flat(from.position);
    Plan target = flat(to);
    if (!nav_point_is_valid(navmesh, from) ||
        !within_magnitude(vec3_at_height(to, 0), NAV_MAX_QUERY) || flat_equal(start, target)) {
        return from;
    }
    Spot spot = {from.polygon, start};
    if (!slide(navmesh, start, target, &spot)) {
        step_round_corner(navmesh, start, target, &spot);
    }
    HeelVec3 position = flat_at_height(spot.at, 0);
    position.z = heel_nav_height(navmesh, spot.polygon, flat(position));
    return nav_point(navmesh, spot.polygon, position);
}
