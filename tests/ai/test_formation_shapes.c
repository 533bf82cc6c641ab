#include "formation_rig.h"

#include <string.h>

#define STRAIGHT "'waypoints': [[0, 0, 0], [900, 0, 0]]"

// `slots` are [ahead, left] pairs. The parent walks north, so left is west.
static void assert_slots(Rig *rig, const char *shape, const float *slots, uint32_t count) {
    Text json = {0};
    text_printf(&json, "{%s, 'waypoints': [[0, 0, 0], [0, 600, 0]]}", shape);
    Run run = rig_run(rig, "formation", json.bytes, NULL);
    text_free(&json);
    assert_int_equal(run.agent_count, count + 1);
    for (uint32_t i = 0; i < count; i++, slots += 2) {
        assert_plan_near(run_agent(&run, 0, i + 1)->position, -slots[1], slots[0], 0.01);
        assert_plan_near(run_agent(&run, 60, i + 1)->position, -slots[1], 300 + slots[0], 0.1);
    }
    assert_near(run_metric(&run, "slot_error_max"), 0, 0.1);
}

#define ASSERT_SLOTS(rig, shape, ...)                      \
    assert_slots(rig, shape, (const float[]){__VA_ARGS__}, \
                 (uint32_t)COUNT_OF(((const float[]){__VA_ARGS__})) / 2)

TEST(every_shape_puts_its_children_in_their_slots) {
    Rig rig = {0};
    build_square(&rig);
    ASSERT_SLOTS(&rig, "'shape': 'custom', 'offsets': [[120, 30], [-80, -200]]", 120, 30, -80,
                 -200);
    ASSERT_SLOTS(&rig, "'shape': 'wedge', 'count': 3, 'spacing': 80", -80, 80, -80, -80, -160, 160);
    ASSERT_SLOTS(&rig, "'shape': 'column'", -100, 0, -200, 0);
    ASSERT_SLOTS(&rig, "'shape': 'circle', 'count': 4", 100, 0, 0, 100, -100, 0, 0, -100);
    ASSERT_SLOTS(&rig, "'count': 3, 'spacing': 70", 0, 70, 0, -70, 0, 140);
    ASSERT_SLOTS(&rig, "'shape': 'inline', 'count': 2", -100, 0, -200, 0);
    ASSERT_SLOTS(&rig, "'shape': 'inline', 'keep_distances': true", -100, 0, 100, 0);
    Run ring = rig_run(&rig, "formation", "{'shape': 'circle', 'count': 12, " STRAIGHT "}", NULL);
    assert_near(plan_distance(run_last(&ring, 1)->position, run_last(&ring, 12)->position), 100,
                0.1);
    rig_free(&rig);
}

TEST(mixed_settings_are_refused) {
    static const char *const cases[][2] = {
        {"{'offsets': [[0, 100]]}", "pairs need \"shape\": \"custom\""},
        {"{'offsets': 100}", "a list of numbers"},
        {"{'offsets': [1e9]}", "to 100000 cm"},
        {"{'shape': 'custom', 'offsets': [[0, 100], 100]}", "[ahead, left] pairs"},
        {"{'shape': 'custom', 'offsets': [[0, 100, 0]]}", "[ahead, left] pairs"},
        {"{'shape': 'custom', 'count': 2}", "needs \"offsets\""},
        {"{'shape': 'wedge', 'offsets': [100]}", "sets its own \"offsets\""},
        {"{'offsets': [100], 'count': 2}", "\"count\" differs"},
        {"{'offsets': [100], 'spacing': 100}", "both place the children"},
        {"{'count': 0}", "from 1 to 1000"},
        {"{'count': 1.5}", "whole number"},
        {"{'spacing': 'wide'}", "\"spacing\" must be a number"},
        {"{'parent': 'player', " STRAIGHT "}", "remove \"waypoints\""},
        {"{'parent': 'player', 'order': 'loop'}", "\"order\""},
        {"{'parent': 'player', 'starts': [[0, 0, 0]]}", "remove \"starts\""},
        {"{'parent': 'player', 'duration': 5}", "remove \"duration\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        HeelProblem problem = rig_refusal("formation", cases[i][0]);
        assert_non_null(strstr(problem.message, cases[i][1]));
    }
}

TEST(a_line_that_keeps_its_distances_closes_up_after_a_late_start) {
    Rig rig = {0};
    build_square(&rig);
#define LATE "'shape': 'inline', 'offsets': [100], 'starts': [[0, 0, 0], [-400, 0, 0]], " LEFT_TURN
    Run loose = rig_run(&rig, "formation", "{" LATE "}", NULL);
    Run kept = rig_run(&rig, "formation", "{'keep_distances': true, " LATE "}", NULL);
    assert_plan_near(run_last(&loose, 1)->position, 900, 500, 5.1);
    // It gains 75 a second, so the 300 take 4 s.
    assert_plan_near(run_agent(&kept, 60, 1)->position, 50, 0, 0.1);
    assert_plan_near(run_agent(&kept, 120, 1)->position, 500, 0, 0.1);
    assert_plan_near(run_agent(&kept, 200, 1)->position, 900, 0, 0.1);
    assert_plan_near(run_last(&kept, 1)->position, 900, 800, 0.1);
    rig_free(&rig);
}

TEST(a_wedge_bends_round_a_corner_and_forms_again) {
    Rig rig = {0};
    build_square(&rig);
    Run run = rig_run(&rig, "formation", "{'shape': 'wedge', 'count': 4, " LEFT_TURN "}", NULL);
    assert_near(run.ticks, 361, 1);
    assert_plan_near(run_agent(&run, 180, 0)->position, 900, 0, 0.1);
    assert_plan_near(run_last(&run, 3)->position, 700, 700, 0.1);
    assert_plan_near(run_last(&run, 4)->position, 1100, 700, 0.1);
    assert_true(run_metric(&run, "speed_ratio_max") <= 1.501);
    assert_near(run_metric(&run, "overlap_rate"), 0, 0);
    assert_near(run_metric(&run, "reversals"), 0, 0);
    rig_free(&rig);
}

TEST(kept_distances_change_side_at_an_about_turn) {
    Rig rig = {0};
    build_square(&rig);
    Run run =
        rig_run(&rig, "formation", "{'keep_distances': true, 'order': 'loop', " STRAIGHT "}", NULL);
    for (uint32_t tick = 0; tick < run.ticks; tick++) {
        assert_plan_near(run_agent(&run, tick, 1)->position, run_agent(&run, tick, 0)->position.x,
                         100, 0.01);
    }
    assert_near(run_metric(&run, "side_swaps"), 2 * 9, 2); // Ten legs, the last just ending.
    rig_free(&rig);
}

TEST(kept_distances_survive_any_speed_and_another_island) {
    Rig rig = {0};
    add_floor(&rig.level, 3000, -500, 5000, 500, 0, HEEL_SOLID);
    build_square(&rig);
    Run run =
        rig_run(&rig, "formation", "{'shape': 'column', 'speed': 30000, " LEFT_TURN "}", NULL);
    assert_int_equal(run.ticks, 3);
    assert_plan_near(run_agent(&run, 1, 0)->position, 900, 100, 0.1);
    run = rig_run(&rig, "formation",
                  "{'shape': 'wedge', 'waypoints': [[2300, 0, 0], [3500, 0, 0], [4400, 0, 0]]}",
                  NULL);
    assert_near(run_metric(&run, "warps"), 3, 0);
    assert_plan_near(run_last(&run, 1)->position, 4300, 100, 0.1);
    rig_free(&rig);
}

TEST(the_player_leads_at_any_speed_for_as_long_as_the_track) {
    Rig rig = {0};
    build_square(&rig);
    const HeelTrajectory *path =
        PATH({0, {0, 0, 0}, 0}, {2, {200, 0, 0}, 0}, {4, {2000, 0, 0}, 0}, {70, {2000, 0, 0}, 0});
    Run run = rig_run(&rig, "formation", "{'parent': 'player'}", path);
    assert_int_equal(run.ticks, 70 * 30 + 1);
    assert_plan_near(run_agent(&run, 90, 0)->position, 1100, 0, 0.01);
    assert_plan_near(run_agent(&run, 90, 1)->position, 1100, 100, 0.1);
    assert_near(run_metric(&run, "slot_error_max"), 0, 0.1);
    assert_near(run_metric(&run, "speed_ratio_max"), 1, 0.002); // 900 over 900, not over 150.
    rig_free(&rig);
}

TEST(setting_off_backwards_does_not_mirror_the_formation) {
    Rig rig = {0};
    build_square(&rig);
    Run run = rig_run(&rig, "formation", "{'parent': 'player'}",
                      PATH({0, {900, 0, 0}, 0}, {6, {0, 0, 0}, 0}));
    assert_plan_near(run_last(&run, 1)->position, 0, -100, 0.1);
    assert_near(run_metric(&run, "side_swaps"), 0, 0);
    rig_free(&rig);
}

TEST(children_do_not_see_the_players_future) {
    Rig rig = {0};
    add_door(&rig);
    build_square(&rig);
    const char *json = "{'parent': 'player', 'shape': 'circle', 'count': 5, 'adapt': true}";
    Run on = rig_run(&rig, "formation", json,
                     PATH({0, {-600, 0, 0}, 0}, {3, {300, 0, 0}, 0}, {5, {900, 0, 0}, 0}));
    Run off = rig_run(&rig, "formation", json,
                      PATH({0, {-600, 0, 0}, 0}, {3, {300, 0, 0}, 0}, {5, {300, 600, 0}, 0}));
    for (uint32_t i = 0; i < 91 * 6; i++) {
        assert_vec3_near(on.agents[i].position, off.agents[i].position, 0);
    }
    assert_true(run_metric(&off, "speed_ratio_max") <= 1.501);
    rig_free(&rig);
}

TEST(children_stay_on_the_ground_while_the_player_jumps_or_leaves_it) {
    Rig rig = {0};
    add_floor(&rig.level, 3000, -500, 5000, 500, 0, HEEL_SOLID);
    build_square(&rig);
    const char *json = "{'parent': 'player', 'shape': 'wedge'}";
    Run hop = rig_run(&rig, "formation", json,
                      PATH({0, {0, 0, 0}, 0}, {1, {300, 0, 200}, 0}, {2, {600, 0, 0}, 0}));
    assert_vec3_near(run_agent(&hop, 30, 1)->position, vec3(200, 100, 0), 10);
    assert_near(run_metric(&hop, "slot_error_max"), 0, 0.1);

    Run leap = rig_run(&rig, "formation", json,
                       PATH({0, {2000, 0, 0}, 0}, {1, {2750, 0, 200}, 0}, {2, {3500, 0, 0}, 0},
                            {6, {3500, 0, 0}, 0}));
    assert_true(run_agent(&leap, 60, 1)->position.x < 2500);
    assert_near(run_metric(&leap, "warps"), 2, 0);
    assert_plan_near(run_last(&leap, 1)->position, 3400, 100, 0.1);

    Run late = rig_run(&rig, "formation", json, PATH({0, {-2500, 0, 0}, 0}, {5, {0, 0, 0}, 0}));
    assert_true(run_agent(&late, 30, 1)->flags & HEEL_AGENT_ABSENT);
    assert_plan_near(run_last(&late, 2)->position, -100, -100, 0.1);
    rig_free(&rig);
}

TEST(a_teleport_does_not_set_the_pace) {
    Rig rig = {0};
    build_square(&rig);
    Run run = rig_run(
        &rig, "formation", "{'parent': 'player'}",
        PATH({0, {0, 0, 0}, 0}, {1.01, {0, 0, 0}, 0}, {1.02, {900, 0, 0}, 0}, {6, {900, 0, 0}, 0}));
    assert_plan_near(run_agent(&run, 60, 1)->position, 225, 100, 0.1);
    assert_plan_near(run_last(&run, 1)->position, 900, 100, 0.1);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_puts_its_children_in_their_slots),
        cmocka_unit_test(mixed_settings_are_refused),
        cmocka_unit_test(a_line_that_keeps_its_distances_closes_up_after_a_late_start),
        cmocka_unit_test(a_wedge_bends_round_a_corner_and_forms_again),
        cmocka_unit_test(kept_distances_change_side_at_an_about_turn),
        cmocka_unit_test(kept_distances_survive_any_speed_and_another_island),
        cmocka_unit_test(the_player_leads_at_any_speed_for_as_long_as_the_track),
        cmocka_unit_test(setting_off_backwards_does_not_mirror_the_formation),
        cmocka_unit_test(children_do_not_see_the_players_future),
        cmocka_unit_test(children_stay_on_the_ground_while_the_player_jumps_or_leaves_it),
        cmocka_unit_test(a_teleport_does_not_set_the_pace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
