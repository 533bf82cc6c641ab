// On every back end, the nearest point is bit for bit the best of all the triangles.
#include "fixture.h"
#include "nav/nearest.h"

enum { QUERIES = 4000 };

static bool try_every_triangle(const HeelNavmesh *mesh, HeelVec3 point, HeelVec3 extent,
                               HeelNavPoint *nearest) {
    Nearest search;
    nearest_begin(&search, mesh, point, extent);
    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        heel_nav_offer_triangle(&search, triangle);
    }
    if (search.triangle != NO_TRIANGLE) {
        *nearest = nearest_answer(&search);
    }
    return search.triangle != NO_TRIANGLE;
}

static void check_back_end(const Nav *nav, HeelSimd simd) {
    static const float scatters[] = {0, 0.01f, 8, 70, 400};
    HeelNavmeshDef def = nav_data_def(&nav->data);
    def.simd = simd;
    HeelNavmesh *mesh = NULL;
    assert_int_equal(heel_navmesh_create(&def, &mesh),
                     heel_simd_supported(simd) ? HEEL_OK : HEEL_INVALID);
    HeelRandom random = {simd};
    for (uint32_t i = 0; mesh && i < QUERIES; i++) {
        float scatter = scatters[i % COUNT_OF(scatters)];
        HeelVec3 point = vec3_add(nav_random_place(nav, &random).position,
                                  random_vector(&random, -scatter, scatter));
        point.x = i % 11 == 0 ? -0.0f : point.x;
        const HeelVec3 extents[] = {USUAL_BOX,
                                    USUAL_BOX,
                                    USUAL_BOX,
                                    random_vector(&random, 0, 20),
                                    random_vector(&random, 0, 300),
                                    {0, 0, 0},
                                    {INFINITY, 40, INFINITY}};
        HeelVec3 extent = extents[i % COUNT_OF(extents)];
        HeelNavPoint expected = {0};
        HeelNavPoint found = {0};
        assert_int_equal(heel_navmesh_nearest(mesh, point, extent, &found),
                         try_every_triangle(mesh, point, extent, &expected));
        assert_memory_equal(&found, &expected, sizeof found);
    }
    heel_navmesh_destroy(mesh);
}

static void check_back_ends(Nav *nav) {
    nav_finish(nav);
    for (int simd = HEEL_SIMD_SCALAR; simd <= HEEL_SIMD_NEON; simd++) {
        check_back_end(nav, (HeelSimd)simd);
    }
    nav_free(nav);
}

// Squares of two triangles, some left out, over ground that is as steep as `roughness` makes it.
static void add_ground(Nav *nav, HeelVec3 corner, float cell, float roughness) {
    enum { SIDE = 7 };
    HeelRandom random = {3};
    HeelVec3 points[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            HeelVec3 place = {(float)column, (float)row, heel_random_range(&random, 0, roughness)};
            points[row][column] = vec3_add_scaled(corner, place, cell);
            if (row > 0 && column > 0 && heel_random_below(&random, 5) > 0) {
                const HeelVec3 square[] = {points[row - 1][column - 1], points[row - 1][column],
                                           points[row][column], points[row][column - 1]};
                nav_add_polygon(nav, square, 4);
            }
        }
    }
}

TEST(storeys_flat_and_steep) {
    Nav nav = {0};
    add_ground(&nav, vec3(-300, -300, 0), 130, 0);
    add_ground(&nav, vec3(-250, -400, 12), 170, 0.1f);
    add_ground(&nav, vec3(0, 0, 250), 60, 3);
    check_back_ends(&nav);
}

TEST(far_from_the_origin) {
    Nav nav = {0};
    add_ground(&nav, vec3(9e6f, -9e6f, 5e6f), 200, 0.7f);
    check_back_ends(&nav);
}

TEST(huge_triangles_and_slivers) {
    Nav nav = {0};
    nav_add_rectangle(&nav, -2e6f, -2e6f, 2e6f, 2e6f, -30);
    for (int i = 0; i < 10; i++) {
        nav_add_rectangle(&nav, -900, (float)i * 9, 900, (float)i * 9 + 0.5f, (float)i);
    }
    add_ground(&nav, vec3(-100, -100, -20), 90, 0.2f);
    check_back_ends(&nav);
}

// A drop onto a level floor skips the doubles, whose error only shows this near a height of 0.
TEST(level_floors_at_and_near_zero) {
    static const float heights[] = {0, 1e-9f, -3e-6f, 0.001f, 17.3f};
    Nav nav = {0};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        float south = (float)i * 700.3f;
        nav_add_rectangle(&nav, -311.7f, south, 290.1f, south + 601.9f, heights[i]);
    }
    check_back_ends(&nav);
}

TEST(dense_patches_that_split_cells) {
    Nav nav = {0};
    nav_add_rectangle(&nav, -9e4f, -9e4f, 9e4f, 9e4f, -90);
    for (int i = 0; i < 12; i++) {
        add_ground(&nav, vec3((float)i * 310, (float)(i % 3) * 280, 0), 45, (float)(i % 4) / 3);
    }
    check_back_ends(&nav);
}

TEST(more_storeys_than_a_cell_lists) {
    Nav nav = {0};
    for (int i = 0; i < NAV_CELL_BLOCKS * WIDE_LANES / 2 + 10; i++) {
        nav_add_rectangle(&nav, (float)i, 0, 300, 300, (float)i * 40);
    }
    check_back_ends(&nav);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(storeys_flat_and_steep),
        cmocka_unit_test(far_from_the_origin),
        cmocka_unit_test(huge_triangles_and_slivers),
        cmocka_unit_test(level_floors_at_and_near_zero),
        cmocka_unit_test(dense_patches_that_split_cells),
        cmocka_unit_test(more_storeys_than_a_cell_lists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
