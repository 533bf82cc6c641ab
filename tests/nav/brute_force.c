#include "brute_force.h"

#include "nav/mesh.h"

#include <string.h>

enum { SAMPLES_ACROSS = 12 };
#define ROUNDING 0.02f

static void triangle_at(const NavData *data, size_t triangle, HeelVec3 corners[3]) {
    for (size_t i = 0; i < 3; i++) {
        corners[i] = data->vertices.items[data->detail_indices.items[triangle * 3 + i]];
    }
}

static float nearest_sample(const HeelVec3 corners[3], HeelVec3 point, const NavBox *box) {
    NavBox bounds = box_with(box_with((NavBox){corners[0], corners[0]}, corners[1]), corners[2]);
    float least = INFINITY;
    for (int i = 0; i <= SAMPLES_ACROSS && boxes_overlap(&bounds, box); i++) {
        HeelVec3 on_edge = vec3_lerp(corners[0], corners[1], (float)i / SAMPLES_ACROSS);
        for (int j = 0; j <= SAMPLES_ACROSS; j++) {
            HeelVec3 sample = vec3_lerp(on_edge, corners[2], (float)j / SAMPLES_ACROSS);
            if (boxes_overlap(&(NavBox){sample, sample}, box)) {
                least = min_float(least, vec3_distance(sample, point));
            }
        }
    }
    return least;
}

// Three triangles from the point to the edges cover just the triangle only if it holds the point.
static bool triangle_holds(const HeelVec3 corners[3], HeelVec3 point) {
    float excess = -vec3_length(
        vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
    float perimeter = 0;
    for (size_t i = 0; i < 3; i++) {
        HeelVec3 next = corners[(i + 1) % 3];
        excess += vec3_length(vec3_cross(vec3_sub(corners[i], point), vec3_sub(next, point)));
        perimeter += vec3_distance(corners[i], next);
    }
    return excess <= ROUNDING * perimeter;
}

static void assert_on_its_polygon(const NavData *data, HeelNavPoint place) {
    bool held = false;
    const uint32_t *starts = data->detail_starts.items + place.polygon;
    for (uint32_t triangle = starts[0]; triangle < starts[1]; triangle++) {
        HeelVec3 corners[3];
        triangle_at(data, triangle, corners);
        held |= triangle_holds(corners, place.position);
    }
    assert_true(held);
}

static void check_query(const Nav *nav, HeelVec3 point, HeelVec3 extent) {
    const HeelVec3 margin = {ROUNDING, ROUNDING, ROUNDING};
    NavBox inner = box_around(point, vec3_sub(extent, margin));
    NavBox outer = box_around(point, vec3_add(extent, margin));
    float least = INFINITY;
    for (size_t triangle = 0; triangle < nav->data.detail_indices.count / 3; triangle++) {
        HeelVec3 corners[3];
        triangle_at(&nav->data, triangle, corners);
        least = min_float(least, nearest_sample(corners, point, &inner));
    }
    HeelNavPoint found;
    if (!heel_navmesh_nearest(nav->mesh, point, extent, &found)) {
        assert_true(least == INFINITY);
        return;
    }
    assert_true(vec3_distance(found.position, point) <= least + ROUNDING);
    assert_true(boxes_overlap(&(NavBox){found.position, found.position}, &outer));
    assert_on_its_polygon(&nav->data, found);
    HeelNavPoint again;
    assert_true(heel_navmesh_nearest(nav->mesh, found.position, extent, &again));
    assert_vec3_near(again.position, found.position, 0);
}

void assert_nearest_is_nearest(const Nav *nav, uint64_t seed, uint32_t queries) {
    HeelRandom random = {seed};
    for (uint32_t i = 0; i < queries; i++) {
        HeelVec3 near = nav_random_place(nav, &random).position;
        HeelVec3 point = vec3_add(near, random_vector(&random, -150, 150));
        check_query(nav, point, i % 2 ? USUAL_BOX : random_vector(&random, 1, 300));
    }
}

void assert_path_ends_nearest(const Nav *nav, HeelVec3 goal) {
    HeelNavPoint end = nav->points[nav->path.count - 1];
    assert_int_equal(end.island, nav->points[0].island);
    assert_on_its_polygon(&nav->data, end);
    float distance = vec3_distance(end.position, goal);
    for (size_t i = 0; i < nav->data.detail_indices.count / 3; i++) {
        HeelVec3 corners[3];
        triangle_at(&nav->data, i, corners);
        HeelVec3 middle = vec3_lerp(vec3_lerp(corners[0], corners[1], 0.5f), corners[2], 0.3f);
        if (vec3_distance(middle, goal) < distance - ROUNDING) {
            assert_int_not_equal(nav_place(nav, middle).island, end.island);
        }
    }
}

void assert_paths_depend_only_on_the_mesh(Nav *nav, HeelRandom *random, uint32_t paths) {
    Nav plain = {.data = nav->data};
    nav_finish(&plain);
    memset(plain.mesh->landmark_costs, 0, plain.mesh->link_count * sizeof(NavLandmarkCosts));
    for (uint32_t i = 0; i < paths; i++) {
        heel_nav_search_destroy(plain.search);
        assert_int_equal(heel_nav_search_create(plain.mesh, NULL, &plain.search), HEEL_OK);
        HeelNavPoint from = nav_random_place(nav, random);
        HeelNavPoint to = nav_random_place(nav, random);
        assert_int_equal(nav_find_path(nav, from, to), nav_find_path(&plain, from, to));
        assert_int_equal(nav->path.count, plain.path.count);
        assert_memory_equal(nav->points, plain.points, nav->path.count * sizeof(HeelNavPoint));
    }
    plain.data = (NavData){0};
    nav_free(&plain);
}
