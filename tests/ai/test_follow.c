#include "rig.h"

static void build_field(Rig *rig) {
    add_floor(&rig->level, -1000, -1000, 4000, 1000, 0, HEEL_SOLID);
    rig_build(rig);
}

static bool predicts(const Run *run, uint32_t tick, uint32_t agent) {
    return (run_agent(run, tick, agent)->flags & HEEL_AGENT_PREDICTED) != 0;
}

TEST(targets_are_ahead_and_on_alternate_sides) {
    Rig rig = {0};
    build_field(&rig);
    const HeelTrajectory *path =
        PATH({0, {0, -500, 0}, 0}, {2, {0, 100, 0}, 0}, {5, {0, 100, 0}, 0});
    Run run = rig_run(&rig, "follow", "{'count': 3, 'max_interval': 0}", path);
    // At 1 s the player is at Y = -200, heading +Y at 300: 150 of prediction, 100 of run distance.
    assert_vec3_near(run_agent(&run, 30, 0)->target, vec3(-100, 50, 0), 0.1);
    assert_vec3_near(run_agent(&run, 30, 1)->target, vec3(100, 50, 0), 0.1);
    assert_vec3_near(run_agent(&run, 30, 2)->target, vec3(-100, 50, 0), 0.1);
    // A player who stops keeps the last direction of travel.
    assert_vec3_near(run_last(&run, 1)->position, vec3(100, 200, 0), 10);
    run = rig_run(&rig, "follow", "{'count': 2, 'alternate_sides': false}", path);
    assert_vec3_near(run_last(&run, 1)->target, vec3(-100, 200, 0), 0.1);
    rig_free(&rig);
}

TEST(each_follower_has_its_own_method_and_settings) {
    Rig rig = {0};
    add_floor(&rig.level, -500, -500, 500, 500, 400, HEEL_SOLID);
    build_field(&rig);
    Run run =
        rig_run(&rig, "follow",
                "{'run_distance': 50, 'followers': [{'method': 'simple'}, {'side_offset': 30},"
                " {'method': 'stay'}]}",
                STANDING(3, 0, 0, 0));
    assert_int_equal(run.agent_count, 3);
    assert_vec3_near(run_last(&run, 0)->target, vec3(50, 100, 400), 0);
    assert_vec3_near(run_last(&run, 1)->target, vec3(50, 30, 0), 0);
    assert_vec3_near(run_last(&run, 2)->target, vec3(0, 0, 0), 0);
    rig_free(&rig);
}

// The ticks between the last two predictions.
static uint32_t settled_interval(Rig *rig, const char *json) {
    Run run = rig_run(rig, "follow", json, STANDING(6, 0, 0, 0));
    uint32_t last = 0, interval = 0;
    for (uint32_t tick = 1; tick < run.ticks; tick++) {
        if (predicts(&run, tick, 0)) {
            interval = tick - last;
            last = tick;
        }
    }
    return interval;
}

TEST(the_interval_is_distance_over_speed_plus_an_offset) {
    Rig rig = {0};
    build_field(&rig);
    // Standing 141 away: 141 / 400 s is 10.6 ticks; 141 / 100 s is over the cap.
    assert_int_equal(settled_interval(&rig, "{'speed_offset': 400}"), 11);
    assert_int_equal(settled_interval(&rig, "{}"), 30);
    assert_int_equal(settled_interval(&rig, "{'speed_offset': 100000}"), 1);
    // At full speed behind a faster player, the follower's own speed is in the divisor.
    Run run =
        rig_run(&rig, "follow", "{'speed': 400}", PATH({0, {0, 0, 0}, 0}, {6, {2500, 0, 0}, 0}));
    uint32_t tick = 100;
    while (!predicts(&run, tick, 0)) {
        tick++;
    }
    HeelVec3 feet = vec3(2500 * (float)tick / 180, 0, 0);
    float seconds = vec3_distance(run_agent(&run, tick - 1, 0)->position, feet) / (400 + 100);
    assert_true(seconds < 1 && predicts(&run, tick + (uint32_t)ceilf(seconds * 30), 0));
    rig_free(&rig);
}

TEST(with_no_hit_it_keeps_its_last_target) {
    Rig rig = {0};
    build_field(&rig);
    const HeelTrajectory *path = PATH({0, {0, 0, 0}, 0}, {4, {0, 1200, 0}, 0});
    Run run = rig_run(&rig, "follow", "{'max_interval': 0}", path);
    assert_true(run_last(&run, 0)->flags & HEEL_AGENT_HAS_TARGET);
    assert_near(run_last(&run, 0)->target.y, 995, 5.1);
    rig_free(&rig);
}

TEST(it_gets_round_an_l_bend_at_any_speed) {
    Rig rig = {0};
    add_floor(&rig.level, 0, 0, 2000, 200, 0, HEEL_SOLID);
    add_floor(&rig.level, 1800, 200, 2000, 2000, 0, HEEL_SOLID);
    rig_build(&rig);
    const HeelTrajectory *path = PATH({0, {100, 100, 0}, 0}, {0.5, {1900, 100, 0}, 0},
                                      {1, {1900, 1700, 0}, 0}, {40, {1900, 1700, 0}, 0});
    const float speeds[] = {100, 600, 7777, 100000};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        char *json = format_text("{'side_offset': 0, 'speed': %d}", (int)speeds[i]);
        Run run = rig_run(&rig, "follow", pool_keep(&rig.pool, json), path);
        assert_vec3_near(run_last(&run, 0)->position, vec3(1900, 1800, 0), 10);
        assert_near(run_metric(&run, "stuck_rate"), 0, 0);
        for (uint32_t tick = 1; tick < run.ticks; tick++) {
            HeelVec3 at = run_agent(&run, tick, 0)->position;
            assert_true(at.y <= 200 || at.x >= 1800);
            assert_true(plan_distance(at, run_agent(&run, tick - 1, 0)->position) <=
                        speeds[i] / 30 + 0.01f);
        }
    }
    rig_free(&rig);
}

TEST(cut_off_it_walks_to_the_edge_and_warps_after_three_seconds) {
    Rig rig = {0};
    add_floor(&rig.level, 4300, -1000, 6000, 1000, 0, HEEL_SOLID);
    build_field(&rig);
    const HeelTrajectory *path = PATH({0, {3500, 0, 0}, 0}, {1, {3500, 0, 0}, 0},
                                      {1.01, {5000, 0, 0}, 0}, {6, {5000, 0, 0}, 0});
    Run run = rig_run(&rig, "follow", "{'horizon': 0, 'max_interval': 0}", path);
    assert_near(run_metric(&run, "warps"), 1, 0);
    assert_near(run_agent(&run, 119, 0)->position.x, 3952, 13);
    assert_true(run_agent(&run, 120, 0)->flags & HEEL_AGENT_WARPED); // The 90th tick from 31.
    assert_near(run_metric(&run, "cut_off_rate"), 89.0 / 181, 1e-9);
    assert_vec3_near(run_last(&run, 0)->position, vec3(5100, 100, 0), 10);
    rig_free(&rig);
}

TEST(a_target_on_the_roof_is_no_reason_to_warp) {
    Rig rig = {0};
    add_floor(&rig.level, -500, -500, 500, 500, 400, HEEL_SOLID);
    build_field(&rig);
    Run run = rig_run(&rig, "follow", "{'method': 'simple'}", STANDING(8, 0, 0, 0));
    assert_near(run_metric(&run, "warps"), 0, 0);
    assert_near(run_metric(&run, "unreachable_rate"), 1, 0);
    assert_true(run_metric(&run, "stuck_rate") > 0.9);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(targets_are_ahead_and_on_alternate_sides),
        cmocka_unit_test(each_follower_has_its_own_method_and_settings),
        cmocka_unit_test(the_interval_is_distance_over_speed_plus_an_offset),
        cmocka_unit_test(with_no_hit_it_keeps_its_last_target),
        cmocka_unit_test(it_gets_round_an_l_bend_at_any_speed),
        cmocka_unit_test(cut_off_it_walks_to_the_edge_and_warps_after_three_seconds),
        cmocka_unit_test(a_target_on_the_roof_is_no_reason_to_warp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
