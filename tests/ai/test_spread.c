// How enemies share the space round the player, and find a point when their own line has none.
#include "math/trig.h"
#include "rig.h"

static void build_yard(Rig *rig, bool east_wall, bool north_wall) {
    add_floor(&rig->level, -3000, -3000, 3000, 3000, 0, HEEL_SOLID);
    if (east_wall) {
        add_box(&rig->level, vec3(50, -3000, 0), vec3(150, 3000, 700), HEEL_SOLID);
    }
    if (north_wall) {
        add_box(&rig->level, vec3(-3000, 50, 0), vec3(3000, 150, 700), HEEL_SOLID);
    }
    rig_build(rig);
}

// The angle from an enemy's last position to the next enemy's, counter-clockwise round the origin.
static float gap_after(const Run *run, uint32_t agent) {
    float least = 360;
    for (uint32_t i = 0; i < run->agent_count; i++) {
        float gap =
            heel_bearing(run_last(run, i)->position) - heel_bearing(run_last(run, agent)->position);
        least = i == agent ? least : min_float(least, gap < 0 ? gap + 360 : gap);
    }
    return least;
}

// Four enemies stand still at melee range, with all gaps but at most one near `spacing`.
static void assert_shared(bool east_wall, bool north_wall, float spacing, float tolerance) {
    Rig rig = {0};
    build_yard(&rig, east_wall, north_wall);
    for (; rig.seed < 5; rig.seed++) {
        Run run = rig_run(&rig, "surround", "{'spread': 'even'}", STANDING(12, 0, 0, 0));
        uint32_t even = 0;
        for (uint32_t i = 0; i < 4; i++) {
            even += fabsf(gap_after(&run, i) - spacing) <= tolerance;
            assert_near(plan_length(run_last(&run, i)->position), 150, 6);
            assert_vec3_near(run_last(&run, i)->target, run_agent(&run, 300, i)->target, 0.01);
        }
        assert_int_equal(even, east_wall ? 3 : 4);
    }
    rig_free(&rig);
}

TEST(even_shares_the_circle_in_the_open) {
    assert_shared(false, false, 90, 0.01f);
}

TEST(even_shares_half_of_it_by_a_wall) {
    assert_shared(true, false, 60, 8);
}

TEST(even_shares_a_quarter_of_it_in_a_corner) {
    assert_shared(true, true, 30, 8);
}

TEST(even_keeps_its_order_and_turns_no_faster_than_set) {
    Rig rig = {0};
    build_yard(&rig, true, true);
    const HeelTrajectory *path =
        PATH({0, {-600, -600, 0}, 0}, {6, {-600, -600, 0}, 0}, {8, {0, -600, 0}, 0},
             {10, {0, 0, 0}, 0}, {13, {-600, -600, 0}, 0});
    const char *json = "{'spread': 'even', 'count': 3, 'spread_turn_rate': 60}";
    Run run = rig_run(&rig, "surround", json, path);
    float first_area = 0;
    for (uint32_t tick = 150; tick < run.ticks; tick++) {
        HeelVec3 a = run_agent(&run, tick, 0)->target;
        float area = plan_cross(vec3_sub(run_agent(&run, tick, 1)->target, a),
                                vec3_sub(run_agent(&run, tick, 2)->target, a));
        first_area = tick == 150 ? area : first_area;
        assert_true(area * first_area > 0);
        for (uint32_t i = 0; i < 3; i++) {
            // The player's 10 a tick, 2 degrees at melee range, and one step of the point.
            assert_true(plan_distance(run_agent(&run, tick, i)->target,
                                      run_agent(&run, tick - 1, i)->target) < 10 + 6 + 25);
        }
    }
    rig_free(&rig);
}

TEST(even_beats_random_which_beats_none) {
    Rig rig = {0};
    build_yard(&rig, false, false);
    const HeelTrajectory *path = STANDING(15, 0, 0, 0);
    Run none = rig_run(&rig, "surround", "{'count': 12, 'spread': 'none'}", path);
    Run random = rig_run(&rig, "surround", "{'count': 12}", path);
    Run even = rig_run(&rig, "surround", "{'count': 12, 'spread': 'even'}", path);
    assert_vec3_near(run_agent(&none, 0, 5)->target, vec3(0, 0, 0), 6);
    const char *const metrics[] = {"largest_gap_mean", "overlap_rate"};
    for (size_t i = 0; i < COUNT_OF(metrics); i++) {
        assert_true(run_metric(&even, metrics[i]) < run_metric(&random, metrics[i]));
        assert_true(run_metric(&random, metrics[i]) < run_metric(&none, metrics[i]));
    }
    rig_free(&rig);
}

TEST(the_search_finds_a_point_where_the_nearest_is_behind_a_wall) {
    // The player stands in a slot too narrow for navmesh, which opens to the west.
    Rig rig = {0};
    add_box(&rig.level, vec3(-1000, 35, 0), vec3(100, 45, 700), HEEL_SOLID);
    add_box(&rig.level, vec3(-1000, -45, 0), vec3(100, -35, 700), HEEL_SOLID);
    add_box(&rig.level, vec3(90, -45, 0), vec3(100, 45, 700), HEEL_SOLID);
    build_yard(&rig, false, false);
    const HeelTrajectory *path = STANDING(1, 0, 0, 0);
    const char *const plain[] = {"{'fallback': 'nearest'}", "{'checks': 'line'}",
                                 "{'search_range': 500}"};
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        Run run = rig_run(&rig, "surround", plain[i], path);
        assert_near(run_metric(&run, "walled_rate"), 1, 0);
        assert_near(run_metric(&run, "fallback_rate"), 1, 0);
    }
    Run run = rig_run(&rig, "surround", "{}", path);
    assert_near(run_metric(&run, "walled_rate"), 0, 0);
    assert_near(run_metric(&run, "in_wall_rate"), 0, 0);
    assert_true(run_last(&run, 0)->target.x < -1000);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(even_shares_the_circle_in_the_open),
        cmocka_unit_test(even_shares_half_of_it_by_a_wall),
        cmocka_unit_test(even_shares_a_quarter_of_it_in_a_corner),
        cmocka_unit_test(even_keeps_its_order_and_turns_no_faster_than_set),
        cmocka_unit_test(even_beats_random_which_beats_none),
        cmocka_unit_test(the_search_finds_a_point_where_the_nearest_is_behind_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
