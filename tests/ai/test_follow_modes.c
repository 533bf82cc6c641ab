#include "rig.h"

// A corridor along X, `width` wide.
static void add_corridor(Rig *rig, float from, float to, float width) {
    add_box(&rig->level, vec3(from, width / 2, 0), vec3(to, 1000, 400), HEEL_SOLID);
    add_box(&rig->level, vec3(from, -1000, 0), vec3(to, -width / 2, 400), HEEL_SOLID);
}

// The player walks from X = 0 to 3000 at 10 a tick.
static Run walk_east(Rig *rig, const char *json) {
    add_floor(&rig->level, -1000, -1000, 4000, 1000, 0, HEEL_SOLID);
    rig_build(rig);
    return rig_run(rig, "follow", json,
                   PATH({0, {0, 0, 0}, 0}, {10, {3000, 0, 0}, 0}, {12, {3000, 0, 0}, 0}));
}

static bool is_behind(const Run *run, uint32_t tick, uint32_t agent) {
    return run_agent(run, tick, agent)->state != NULL;
}

// Counts the changes of mode, and fails if two are under `least_ticks` apart.
static uint32_t count_changes(const Run *run, uint32_t least_ticks) {
    uint32_t changes = 0, last = 0;
    for (uint32_t tick = 1; tick < run->ticks; tick++) {
        if (is_behind(run, tick, 0) != is_behind(run, tick - 1, 0)) {
            assert_true(changes++ == 0 || tick - last >= least_ticks);
            last = tick;
        }
    }
    return changes;
}

TEST(each_follower_has_its_own_mode) {
    Rig rig = {0};
    Run run = walk_east(&rig, "{'max_interval': 0, 'followers': [{'mode': 'behind'}, {}, {'mode': "
                              "'behind', 'behind_distance': 250}]}");
    assert_vec3_near(run_agent(&run, 0, 0)->position, vec3(-100, 0, 0), 6);
    assert_vec3_near(run_agent(&run, 100, 0)->target, vec3(900, 0, 0), 0.1);
    assert_vec3_near(run_agent(&run, 100, 1)->target, vec3(1250, -100, 0), 0.1);
    assert_vec3_near(run_agent(&run, 100, 2)->target, vec3(750, 0, 0), 0.1);
    assert_vec3_near(run_last(&run, 0)->position, vec3(2900, 0, 0), 6);
    assert_string_equal(run_last(&run, 0)->state, "behind");
    assert_null(run_last(&run, 1)->state);
    assert_int_equal(run.record.work.counts[HEEL_WORK_LINE_TRACES], 0);
    rig_free(&rig);
}

TEST(auto_is_run_beside_a_single_wall) {
    Rig rig = {0}, plain = {0};
    add_box(&rig.level, vec3(500, 40, 0), vec3(2500, 90, 400), HEEL_SOLID);
    add_box(&plain.level, vec3(500, 40, 0), vec3(2500, 90, 400), HEEL_SOLID);
    assert_int_equal(walk_east(&rig, "{'mode': 'auto'}").record.output_hash,
                     walk_east(&plain, "{}").record.output_hash);
    rig_free(&rig);
    rig_free(&plain);
}

TEST(auto_drops_behind_in_a_corridor_and_runs_again_after_it) {
    Rig rig = {0};
    add_corridor(&rig, 1005, 2005, 200);
    Run run = walk_east(&rig, "{'mode': 'auto', 'followers': [{}, {'tight_width': 150}]}");
    assert_int_equal(count_changes(&run, 15), 2);
    assert_false(is_behind(&run, 100, 0));
    assert_vec3_near(run_agent(&run, 101, 0)->target, vec3(910, 0, 0), 0.1);
    assert_true(is_behind(&run, 214, 0));
    assert_false(is_behind(&run, 215, 0));
    assert_false(is_behind(&run, 150, 1));
    rig_free(&rig);
}

TEST(auto_does_not_flicker_between_pillars) {
    Rig rig = {0};
    for (int x = 500; x < 2500; x += 150) {
        add_corridor(&rig, (float)x, (float)x + 30, 200);
    }
    Run run = walk_east(&rig, "{'mode': 'auto'}");
    assert_int_equal(count_changes(&run, 15), 2);
    rig_free(&rig);
}

TEST(auto_does_not_flicker_at_a_width_near_the_limit) {
    Rig rig = {0};
    for (int i = 0; i < 8; i++) {
        add_corridor(&rig, 500 + 250 * (float)i, 750 + 250 * (float)i, i % 2 ? 320 : 290);
    }
    Run run = walk_east(&rig, "{'mode': 'auto', 'mode_hold': 0}");
    assert_int_equal(count_changes(&run, 1), 2);
    rig_free(&rig);
}

TEST(an_unknown_mode_is_refused) {
    assert_contains(rig_refusal("follow", "{'followers': [{'mode': 'ahead'}]}").message, "behind");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_follower_has_its_own_mode),
        cmocka_unit_test(auto_is_run_beside_a_single_wall),
        cmocka_unit_test(auto_drops_behind_in_a_corridor_and_runs_again_after_it),
        cmocka_unit_test(auto_does_not_flicker_between_pillars),
        cmocka_unit_test(auto_does_not_flicker_at_a_width_near_the_limit),
        cmocka_unit_test(an_unknown_mode_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
