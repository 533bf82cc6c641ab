#include "scenes.h"
#include "shapes.h"
#include "testing.h"

enum { MOST_HITS = 256 };

static void add_storey(Level *level, float z, HeelObjectKind kind) {
    add_floor(level, -100, -100, 100, 100, z, kind);
}

static uint32_t hits_at_centre(const HeelWorld *world, HeelHitMode mode, HeelDownHit *hits) {
    return heel_world_down_all(world, vec3(0, 0, 25000), 50000, mode, hits, MOST_HITS);
}

TEST(only_up_facing_triangles_are_met) {
    Level level = {0};
    add_storey(&level, 0, HEEL_LANDSCAPE);
    add_box(&level, vec3(-50, -50, 380), vec3(50, 50, 400), HEEL_SOLID);
    HeelWorld *world = finish_world(&level);
    HeelDownHit hits[MOST_HITS];
    assert_int_equal(hits_at_centre(world, HEEL_HITS_PER_SURFACE, hits), 2);
    assert_true(hits[0].z == 400 && hits[0].object == 1 && hits[0].kind == HEEL_SOLID);
    assert_true(hits[1].z == 0 && hits[1].object == 0 && hits[1].kind == HEEL_LANDSCAPE);
    assert_true(heel_world_down_first(world, vec3(10, 20, 390), 1000, hits));
    assert_near(hits[0].z, 0, 0);
    assert_false(heel_world_down_first(world, vec3(101, 0, 390), 1000, hits));
    heel_world_destroy(world);
}

TEST(both_ends_are_included) {
    Level level = {0};
    add_storey(&level, 12.3f, HEEL_SOLID);
    HeelWorld *world = finish_world(&level);
    HeelDownHit hit;
    assert_true(heel_world_down_first(world, vec3(7.7f, 3.1f, 12.3f), 0, &hit));
    assert_true(heel_world_down_first(world, vec3(7.7f, 3.1f, 2 * 12.3f), 12.3f, &hit));
    assert_true(heel_world_down_first(world, vec3(7.7f, 3.1f, 20), INFINITY, &hit));
    assert_near(hit.z, 12.3f, 0);
    assert_false(heel_world_down_first(world, vec3(7.7f, 3.1f, 12.299f), 100, &hit));
    assert_false(heel_world_down_first(world, vec3(7.7f, 3.1f, 2 * 12.3f), 12.299f, &hit));
    heel_world_destroy(world);
}

TEST(a_ramp_is_interpolated) {
    Level level = {0};
    add_ramp(&level, vec3(0, 0, 100), vec3(1000, 200, 350), HEEL_SOLID);
    HeelWorld *world = finish_world(&level);
    HeelDownHit hit;
    assert_true(heel_world_down_first(world, vec3(600, 33, 1000), 1000, &hit));
    assert_near(hit.z, 250, 1e-4);
    heel_world_destroy(world);
}

TEST(blockers_and_ignored_objects_let_rays_pass) {
    Level level = {0};
    add_storey(&level, 300, HEEL_BLOCKER);
    add_storey(&level, 200, HEEL_IGNORE);
    add_storey(&level, 100, HEEL_GROUND_ZERO);
    HeelWorld *world = finish_world(&level);
    HeelDownHit hits[MOST_HITS];
    assert_int_equal(hits_at_centre(world, HEEL_HITS_PER_OBJECT, hits), 1);
    assert_true(hits[0].z == 100 && hits[0].object == 2 && hits[0].kind == HEEL_GROUND_ZERO);
    heel_world_destroy(world);
}

TEST(the_lowest_object_wins_a_tie) {
    Level level = {0};
    add_storey(&level, -0.0f, HEEL_GROUND_ZERO);
    for (int i = 0; i < 30; i++) {
        add_storey(&level, 0, HEEL_SOLID);
    }
    HeelWorld *world = finish_world(&level);
    HeelDownHit hits[MOST_HITS];
    assert_true(heel_world_down_first(world, vec3(1, 2, 3), 10, hits));
    assert_int_equal(hits[0].object, 0);
    assert_int_equal(hits_at_centre(world, HEEL_HITS_PER_SURFACE, hits), 1);
    assert_int_equal(hits[0].object, 0);
    heel_world_destroy(world);
}

TEST(a_surface_is_measured_from_the_hit_that_was_kept) {
    Level level = {0};
    for (int i = 0; i < 200; i++) {
        add_storey(&level, (float)i * -0.0625f, HEEL_SOLID);
    }
    HeelWorld *world = finish_world(&level);
    HeelDownHit hits[MOST_HITS];
    assert_int_equal(hits_at_centre(world, HEEL_HITS_PER_OBJECT, hits), 200);
    assert_int_equal(hits_at_centre(world, HEEL_HITS_PER_SURFACE, hits), 100);
    for (uint32_t i = 0; i < 100; i++) {
        assert_int_equal(hits[i].object, 2 * i);
    }
    HeelDownHit few[3];
    assert_int_equal(heel_world_down_all(world, vec3(0, 0, 1), 99, HEEL_HITS_PER_SURFACE, few, 3),
                     3);
    assert_memory_equal(few, hits, sizeof few);
    assert_int_equal(heel_world_down_all(world, vec3(0, 0, 1), 99, HEEL_HITS_PER_SURFACE, NULL, 0),
                     0);
    heel_world_destroy(world);
}

TEST(per_object_hides_a_building_s_lower_floors) {
    Level level = {0};
    add_storey(&level, 300, HEEL_SOLID);
    add_storey(&level, 600, HEEL_SOLID);
    level.triangle_objects.items[2] = level.triangle_objects.items[3] = 0;
    add_storey(&level, 0, HEEL_SOLID);
    HeelWorld *world = finish_world(&level);
    HeelDownHit hits[MOST_HITS];
    assert_int_equal(hits_at_centre(world, HEEL_HITS_PER_SURFACE, hits), 3);
    assert_int_equal(hits_at_centre(world, HEEL_HITS_PER_OBJECT, hits), 2);
    assert_true(hits[0].z == 600 && hits[1].z == 0);
    heel_world_destroy(world);
}

// With an object for each triangle, per-object hits would show a ray that two of them claim.
static void check_seams(HeelVec3 corner, float jitter) {
    HeelRandom random = {5};
    Level terrain = {0};
    Level level = {0};
    add_terrain(&terrain, &random, corner, 30, jitter);
    for (size_t i = 0; i < terrain.triangle_objects.count; i++) {
        add_triangle(&level, level_corner(&terrain, i, 0), level_corner(&terrain, i, 1),
                     level_corner(&terrain, i, 2), HEEL_SOLID);
    }
    HeelWorld *world = finish_world(&level);
    for (size_t i = 0; i < terrain.indices.count * 8; i++) {
        size_t edge = i / 8;
        HeelVec3 place =
            vec3_lerp(level_corner(&terrain, edge / 3, edge % 3),
                      level_corner(&terrain, edge / 3, (edge + 1) % 3), (float)(i % 8) / 8);
        if (fabsf(place.x - corner.x - 1500) < 1450 && fabsf(place.y - corner.y - 1500) < 1450) {
            HeelDownHit hits[8];
            assert_int_equal(heel_world_down_all(world, vec3_raise(place, 100), 200,
                                                 HEEL_HITS_PER_OBJECT, hits, 8),
                             1);
            assert_near(hits[0].z, place.z, 0.1);
        }
    }
    heel_world_destroy(world);
    level_free(&terrain);
}

TEST(rays_on_shared_edges_and_corners_hit_once) {
    check_seams(vec3(-1500, -1500, 0), 0);
    check_seams(vec3(-1500, -1500, 0), 15);
    check_seams(vec3(500000, -500000, 100), 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_up_facing_triangles_are_met),
        cmocka_unit_test(both_ends_are_included),
        cmocka_unit_test(a_ramp_is_interpolated),
        cmocka_unit_test(blockers_and_ignored_objects_let_rays_pass),
        cmocka_unit_test(the_lowest_object_wins_a_tie),
        cmocka_unit_test(a_surface_is_measured_from_the_hit_that_was_kept),
        cmocka_unit_test(per_object_hides_a_building_s_lower_floors),
        cmocka_unit_test(rays_on_shared_edges_and_corners_hit_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
