// The nearest point: the least (distance, triangle) over all triangles. The grid and the trees skip
// only triangles that are further by a margin, so the order of the search cannot change the answer.
#include "nav/mesh.h"
#include "nav/triangle.h"

#include <float.h>

#define NO_TRIANGLE UINT32_MAX
// Covers the error of a box's distance, which is reckoned in floats.
#define BOUND_MARGIN 1.0001

typedef struct Nearest {
    const HeelNavmesh *mesh;
    HeelVec3 point;
    const NavBox *within; // May be NULL.
    // A point this near a triangle is on it and stays where it is. Rounding an answer to floats
    // moves it by less, which is why asking again gives the same position.
    float snap;
    uint32_t triangle;
    NavOffset offset;
    double distance_squared;
    float bound; // Squared; nothing further can win.
} Nearest;

static Nearest start_search(const HeelNavmesh *mesh, HeelVec3 point, const NavBox *within) {
    float magnitude = max_float(max_float(fabsf(point.x), fabsf(point.y)), fabsf(point.z));
    return (Nearest){.mesh = mesh,
                     .point = point,
                     .within = within,
                     .snap = min_float(magnitude, HEEL_MAX_COORDINATE) * FLT_EPSILON + 1e-5f,
                     .triangle = NO_TRIANGLE,
                     .distance_squared = DBL_MAX,
                     .bound = FLT_MAX};
}

static void try_triangle(Nearest *search, uint32_t triangle) {
    const HeelVec3 *corners = search->mesh->triangles[triangle].corners;
    double snap_squared = (double)search->snap * (double)search->snap;
    NavOffset offset = heel_nav_triangle_nearest(corners, search->point);
    double distance = offset_dot(offset, offset);
    if (distance <= snap_squared) {
        offset = (NavOffset){{0, 0, 0}};
    } else if (distance > (double)search->bound ||
               (search->within && !heel_nav_triangle_nearest_within(corners, search->point,
                                                                    search->within, &offset))) {
        return;
    }
    distance = offset_dot(offset, offset);
    if (distance < search->distance_squared ||
        (distance == search->distance_squared && triangle < search->triangle)) {
        search->triangle = triangle;
        search->offset = offset;
        search->distance_squared = distance;
        search->bound = (float)((distance + snap_squared) * BOUND_MARGIN);
    }
}

static HeelNavPoint answer(const Nearest *search) {
    const double *offset = search->offset.axes;
    HeelVec3 position = {(float)((double)search->point.x + offset[0]),
                         (float)((double)search->point.y + offset[1]),
                         (float)((double)search->point.z + offset[2])};
    return nav_point(search->mesh, search->mesh->triangles[search->triangle].polygon, position);
}

static inline void search_cell(Nearest *search, const NavBox *reach, uint32_t column, uint32_t row,
                               uint32_t met_already) {
    const NavGrid *grid = &search->mesh->grid;
    const uint32_t *starts = &grid->starts[row * grid->columns + column];
    const NavGridEntry *end = grid->entries + starts[1];
    for (const NavGridEntry *entry = grid->entries + starts[0]; entry < end; entry++) {
        bool is_new = !(entry->continues & met_already);
        bool is_near = box_distance_squared(&entry->box, search->point) <= search->bound;
        if ((is_new & is_near) && boxes_overlap(&entry->box, reach)) {
            try_triangle(search, entry->item);
        }
    }
}

bool heel_navmesh_nearest(const HeelNavmesh *navmesh, HeelVec3 point, HeelVec3 extent,
                          HeelNavPoint *nearest) {
    if (!within_magnitude(point, NAV_MAX_QUERY) ||
        !(extent.x >= 0 && extent.y >= 0 && extent.z >= 0)) {
        return false;
    }
    NavBox within = box_around(point, extent);
    Nearest search = start_search(navmesh, point, &within);
    NavBox reach = box_grown(within, vec3(2 * search.snap, 2 * search.snap, 2 * search.snap));
    const NavGrid *grid = &navmesh->grid;
    NavCells home = grid_cells(grid, &(NavBox){point, point});
    search_cell(&search, &reach, home.west, home.south, 0);

    float radius = sqrtf(search.bound);
    HeelVec3 spread = {min_float(radius, extent.x) + 2 * search.snap,
                       min_float(radius, extent.y) + 2 * search.snap, 0};
    NavBox rest = box_around(point, spread);
    NavCells cells = grid_cells(grid, &rest);
    for (uint32_t row = cells.south; row <= cells.north; row++) {
        for (uint32_t column = cells.west; column <= cells.east; column++) {
            uint32_t towards_home = grid_sides(home, column, row);
            if (towards_home) {
                search_cell(&search, &reach, column, row, towards_home);
            }
        }
    }
    if (search.triangle == NO_TRIANGLE) {
        return false;
    }
    *nearest = answer(&search);
    return true;
}

HeelNavPoint heel_nav_island_nearest(const HeelNavmesh *mesh, uint32_t island, HeelVec3 point) {
    Nearest search = start_search(mesh, point, NULL);
    const NavNode *stack[NAV_TREE_DEPTH + 1];
    uint32_t count = 0;
    stack[count++] = &mesh->nodes[island];
    while (count > 0) {
        const NavNode *node = stack[--count];
        if (box_distance_squared(&node->box, point) > search.bound) {
            continue;
        }
        for (uint32_t i = 0; i < node->triangle_count; i++) {
            try_triangle(&search, mesh->tree_triangles[node->first + i]);
        }
        if (node->triangle_count == 0) {
            const NavNode *children = &mesh->nodes[node->first];
            bool second_is_nearer = box_distance_squared(&children[1].box, point) <
                                    box_distance_squared(&children[0].box, point);
            stack[count++] = &children[!second_is_nearer];
            stack[count++] = &children[second_is_nearer];
        }
    }
    return answer(&search);
}
