#include "scenes.h"
#include "shapes.h"
#include "testing.h"

// From x = 0 to 100, and from -100 to 100 in Y and Z.
static HeelWorld *wall_world(HeelObjectKind kind) {
    Level level = {0};
    add_box(&level, vec3(0, -100, -100), vec3(100, 100, 100), kind);
    return finish_world(&level);
}

static void assert_contact(HeelTraceHit hit, float fraction, HeelVec3 normal) {
    assert_true(hit.hit);
    assert_false(hit.started_inside);
    assert_near(hit.fraction, fraction, 1e-6);
    assert_vec3_near(hit.normal, normal, 1e-5);
}

static void assert_clear(HeelTraceHit hit) {
    assert_false(hit.hit || hit.started_inside);
    assert_near(hit.fraction, 1, 0);
    assert_int_equal(hit.object, HEEL_NO_OBJECT);
}

TEST(lines_meet_both_sides_and_include_both_ends) {
    HeelWorld *world = wall_world(HEEL_SOLID);
    assert_contact(heel_world_line(world, vec3(-100, 1, 2), vec3(300, 1, 2)), 0.25f,
                   vec3(-1, 0, 0));
    assert_contact(heel_world_line(world, vec3(50, 1, 2), vec3(-50, 1, 2)), 0.5f, vec3(1, 0, 0));
    assert_contact(heel_world_line(world, vec3(-7.3f, 61, 2), vec3(0, 1.7f, 9)), 1, vec3(-1, 0, 0));
    assert_contact(heel_world_line(world, vec3(0, 1.7f, 9), vec3(-7.3f, 61, 2)), 0, vec3(1, 0, 0));
    assert_clear(heel_world_line(world, vec3(-100, 1, 2), vec3(-0.001f, 1, 2)));
    assert_clear(heel_world_line(world, vec3(0, 1, 2), vec3(0, 1, 2)));
    assert_clear(heel_world_line(world, vec3(0, -50, 2), vec3(0, 50, 9)));
    heel_world_destroy(world);
}

TEST(blockers_stop_only_sweeps_and_ignored_objects_nothing) {
    for (int kind = HEEL_SOLID; kind <= HEEL_IGNORE; kind++) {
        HeelWorld *world = wall_world((HeelObjectKind)kind);
        HeelVec3 from = vec3(-100, 0, 0);
        HeelVec3 to = vec3(200, 0, 0);
        assert_int_equal(heel_world_line(world, from, to).hit, kind < HEEL_BLOCKER);
        assert_int_equal(heel_world_line_blocked(world, from, to), kind < HEEL_BLOCKER);
        assert_int_equal(heel_world_sweep(world, from, to, 30).hit, kind != HEEL_IGNORE);
        assert_int_equal(heel_world_sweep(world, from, to, 0).hit, kind != HEEL_IGNORE);
        heel_world_destroy(world);
    }
}

TEST(a_sphere_meets_faces_edges_and_corners) {
    HeelWorld *world = wall_world(HEEL_SOLID);
    assert_contact(heel_world_sweep(world, vec3(-130, 5, 9), vec3(70, 5, 9), 30), 0.5f,
                   vec3(-1, 0, 0));
    // 18, 24, 30 is a right triangle; 10, 20, 20 is the diagonal of a box, 30 long.
    assert_contact(heel_world_sweep(world, vec3(-124, 118, 0), vec3(76, 118, 0), 30), 0.5f,
                   vec3(-0.8f, 0.6f, 0));
    assert_contact(heel_world_sweep(world, vec3(-110, 120, 120), vec3(90, 120, 120), 30), 0.5f,
                   vec3(-1.0f / 3, 2.0f / 3, 2.0f / 3));
    assert_clear(heel_world_sweep(world, vec3(-110, 122, 122), vec3(300, 122, 122), 30));
    heel_world_destroy(world);
}

TEST(a_sphere_just_clear_or_touching_may_move_away_or_along) {
    HeelWorld *world = wall_world(HEEL_SOLID);
    const float starts[] = {-30.01f, -30};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        HeelVec3 from = vec3(starts[i], -20, 7);
        assert_clear(heel_world_sweep(world, from, from, 30));
        assert_clear(heel_world_sweep(world, from, vec3(-500, 0, 0), 30));
        assert_clear(heel_world_sweep(world, from, vec3(from.x, 500, -90), 30));
        assert_contact(heel_world_sweep(world, from, vec3(from.x + 100, -20, 7), 30),
                       (-30 - from.x) / 100, vec3(-1, 0, 0));
    }
    heel_world_destroy(world);
}

TEST(an_overlap_is_reported_with_its_deepest_triangle) {
    Level level = {0};
    add_floor(&level, -500, -500, 500, 500, 0, HEEL_SOLID);
    add_box(&level, vec3(0, -100, 0), vec3(100, 100, 200), HEEL_BLOCKER);
    HeelWorld *world = finish_world(&level);
    const HeelVec3 ends[] = {{-10, 0, 25}, {-900, 0, 900}, {900, 0, 25}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        HeelTraceHit hit = heel_world_sweep(world, ends[0], ends[i], 30);
        assert_true(hit.hit && hit.started_inside && hit.fraction == 0);
        assert_int_equal(hit.object, 1);
        assert_vec3_near(hit.normal, vec3(-1, 0, 0), 0);
    }
    assert_true(
        heel_world_sweep(world, vec3(-29.99f, 0, 100), vec3(-99, 0, 100), 30).started_inside);
    heel_world_destroy(world);
}

TEST(the_lowest_object_wins_a_tie) {
    Level level = {0};
    for (int i = 0; i < 40; i++) {
        add_floor(&level, -100 - (float)i * 50, -100, 100, 100, 0,
                  i == 0 ? HEEL_BLOCKER : HEEL_SOLID);
    }
    HeelWorld *world = finish_world(&level);
    assert_int_equal(heel_world_line(world, vec3(1, 2, 90), vec3(9, 5, -90)).object, 1);
    assert_int_equal(heel_world_sweep(world, vec3(1, 2, 90), vec3(9, 5, -90), 30).object, 0);
    heel_world_destroy(world);
}

static void check_seams(HeelVec3 corner) {
    HeelRandom random = {9};
    Level level = {0};
    add_terrain(&level, &random, corner, 20, 12);
    HeelWorld *world = build_world(&level, HEEL_SIMD_AUTO);
    for (int i = 0; i < 40000; i++) {
        uint32_t triangle = heel_random_below(&random, (uint32_t)level.triangle_objects.count);
        uint32_t edge = heel_random_below(&random, 3);
        HeelVec3 place =
            vec3_lerp(level_corner(&level, triangle, edge),
                      level_corner(&level, triangle, (edge + 1) % 3), (float)(i % 4) / 4);
        HeelVec3 lean = vec3_at_height(random_offset(&random, 150), i % 3 ? 100 : -100);
        if (plan_distance(place, vec3_add(corner, vec3(1000, 1000, 0))) < 900) {
            HeelVec3 from = vec3_add(place, lean);
            HeelVec3 to = vec3_sub(place, lean);
            assert_true(heel_world_line_blocked(world, from, to));
            assert_true(heel_world_sweep(world, from, to, 1e-6f).hit);
            assert_true(heel_world_sweep(world, from, to, 1).fraction < 0.5f);
        }
    }
    heel_world_destroy(world);
    level_free(&level);
}

TEST(nothing_slips_through_a_seam) {
    check_seams(vec3(-1000, -1000, 0));
    check_seams(vec3(500000, 500000, -3000));
}

TEST(a_triangle_with_no_area_is_a_rod_or_a_point) {
    Level level = {0};
    add_triangle(&level, vec3(0, -50, 0), vec3(0, 50, 0), vec3(0, 10, 0), HEEL_SOLID);
    add_triangle(&level, vec3(0, 0, 500), vec3(0, 0, 500), vec3(0, 0, 500), HEEL_SOLID);
    HeelWorld *world = finish_world(&level);
    assert_contact(heel_world_sweep(world, vec3(-130, 0, 0), vec3(70, 0, 0), 30), 0.5f,
                   vec3(-1, 0, 0));
    assert_contact(heel_world_sweep(world, vec3(0, 0, 630), vec3(0, 0, 430), 30), 0.5f,
                   vec3(0, 0, 1));
    assert_clear(heel_world_line(world, vec3(-100, 0, 1), vec3(100, 0, 1)));
    HeelDownHit hit;
    assert_false(heel_world_down_first(world, vec3(0, 0, 600), 1000, &hit));
    heel_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_meet_both_sides_and_include_both_ends),
        cmocka_unit_test(blockers_stop_only_sweeps_and_ignored_objects_nothing),
        cmocka_unit_test(a_sphere_meets_faces_edges_and_corners),
        cmocka_unit_test(a_sphere_just_clear_or_touching_may_move_away_or_along),
        cmocka_unit_test(an_overlap_is_reported_with_its_deepest_triangle),
        cmocka_unit_test(the_lowest_object_wins_a_tie),
        cmocka_unit_test(nothing_slips_through_a_seam),
        cmocka_unit_test(a_triangle_with_no_area_is_a_rod_or_a_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
