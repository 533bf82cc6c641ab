// The environment query. The navmesh lies within 10 above a floor, and 35 to 60 from a wall.
#include "ai/projection/eqs.h"
#include "rig.h"

#include <string.h>

static HeelVec3 query(Rig *rig, const char *settings, HeelVec3 predicted) {
    char *json = pool_keep(&rig->pool, format_text("{'method': 'eqs'%s}", settings));
    HeelVec3 target;
    assert_true(rig_project(rig, json, vec3(0, 0, 0), predicted, &target));
    return target;
}

static void build_open_floor(Rig *rig) {
    add_floor(&rig->level, -1500, -1500, 1500, 1500, 0, HEEL_SOLID);
    rig_build(rig);
}

// A wall at X = 300 to 320, from Y = -1500 to `wall_end`.
static void build_wall(Rig *rig, float wall_end) {
    add_box(&rig->level, vec3(300, -1500, 0), vec3(320, wall_end, 700), HEEL_SOLID);
    build_open_floor(rig);
}

TEST(on_open_ground_it_is_the_prediction_at_the_player_ground) {
    Rig rig = {0};
    build_open_floor(&rig);
    HeelVec3 target = query(&rig, "", vec3(333, 44, 900));
    assert_near(plan_distance(target, vec3(333, 44, 0)), 0, 0.01);
    assert_near(target.z, 0, 10);
    assert_int_equal(rig.scene.work.counts[HEEL_WORK_EQS_ITEMS],
                     1); // No other box comes within 50.
    assert_int_equal(rig.scene.work.counts[HEEL_WORK_DOWN_RAYS], 2);
    assert_int_equal(rig.scene.work.counts[HEEL_WORK_ALL_HIT_RAYS], 0);
    rig_free(&rig);
}

TEST(without_a_first_hit_there_is_no_query) {
    Rig rig = {0};
    build_open_floor(&rig);
    HeelVec3 target;
    assert_false(rig_project(&rig, "{'method': 'eqs'}", vec3(0, 0, 0), vec3(1510, 0, 0), &target));
    assert_int_equal(rig.scene.work.counts[HEEL_WORK_EQS_ITEMS], 0);
    rig_free(&rig);
}

TEST(a_hole_in_the_navmesh_sends_it_upstairs) {
    Rig rig = {0};
    Level walkable = {0};
    add_floor(&rig.level, -1500, -1500, 1500, 1500, 0, HEEL_SOLID);
    add_floor(&rig.level, -1500, -1500, 1500, 1500, 300, HEEL_SOLID);
    add_floor(&walkable, -1500, -1500, -400, 1500, 0, HEEL_SOLID);
    add_floor(&walkable, 400, -1500, 1500, 1500, 0, HEEL_SOLID);
    add_floor(&walkable, -1500, -1500, 1500, 1500, 300, HEEL_SOLID);
    rig_build_with_navmesh_of(&rig, &walkable);
    level_free(&walkable);
    assert_near(query(&rig, "", vec3(0, 0, 0)).z, 300, 10);
    Run run = rig_run(&rig, "projection", "{'method': 'eqs'}", STANDING(2, 0, 0, 0));
    assert_near(run_metric(&run, "wrong_floor_rate"), 1, 0);
    HeelVec3 target;
    assert_false(rig_project(&rig, "{'method': 'eqs', 'nav_extent': [50, 50, 200]}", vec3(0, 0, 0),
                             vec3(0, 0, 0), &target));
    assert_near(query(&rig, ", 'nav_extent': [50, 50, 200], 'half_size': 400", vec3(0, 0, 0)).z, 0,
                10);
    rig_free(&rig);
}

TEST(filters_keep_it_on_the_players_side_of_a_wall) {
    Rig rig = {0};
    build_wall(&rig, 1500);
    HeelVec3 beyond = vec3(380, 0, 0);
    assert_near(query(&rig, "", beyond).x, 380, 1);
    const char *const cures[] = {
        ", 'tests': [{'test': 'visible'}, {'test': 'distance'}]",
        ", 'tests': [{'test': 'path_exists'}, {'test': 'distance'}]",
        ", 'tests': [{'test': 'path_length', 'use': 'filter'}, {'test': 'distance'}]",
        ", 'tests': [{'test': 'visible', 'use': 'score', 'weight': 500}, {'test': 'distance'}]",
    };
    for (size_t i = 0; i < COUNT_OF(cures); i++) {
        assert_near(query(&rig, cures[i], beyond).x, 252, 13);
    }
    // A penalty smaller than the detour loses to it.
    const char *mild = ", 'tests': [{'test': 'visible', 'use': 'score', 'weight': 50}, {}]";
    assert_near(query(&rig, mild, beyond).x, 380, 1);
    rig_free(&rig);
}

TEST(path_length_sees_the_way_round) {
    Rig rig = {0};
    build_wall(&rig, 1000);
    HeelVec3 beyond = vec3(380, 0, 0);
    assert_near(query(&rig, ", 'tests': [{'test': 'path_exists'}, {}]", beyond).x, 380, 1);
    const char *short_paths =
        ", 'tests': [{'test': 'path_length', 'use': 'filter', 'max': 900}, {}]";
    assert_near(query(&rig, short_paths, beyond).x, 252, 13);
    // Scored alone, it picks the item nearest the player.
    assert_near(query(&rig, ", 'tests': [{'test': 'path_length'}]", beyond).x, 180, 1);
    rig_free(&rig);
}

TEST(generators_and_distance_limits) {
    Rig rig = {0};
    build_open_floor(&rig);
    HeelVec3 origin = vec3(0, 0, 0);
    // The four corners tie, and the first generated wins.
    assert_vec3_near(query(&rig, ", 'tests': [{'weight': -1}]", origin), vec3(-200, -200, 0), 11);
    assert_near(plan_length(query(&rig, ", 'tests': [{'min': 120}]", origin)), 141.42, 0.1);
    const char *rings =
        ", 'generator': 'rings', 'ring_points': 6, 'half_size': 300, 'spacing': 150,"
        " 'tests': [{'min': 200}]";
    assert_near(plan_length(query(&rig, rings, origin)), 300, 0.1);
    assert_int_equal(rig.scene.work.counts[HEEL_WORK_EQS_ITEMS], 13);
    rig_free(&rig);
}

static void count_kept_items(void *context, const HeelNote *note) {
    if (strcmp(note->kind, "item") == 0) {
        ((uint32_t *)context)[note->rejection != NULL]++;
    }
}

TEST(the_observer_hears_of_every_item) {
    uint32_t kept_and_dropped[2] = {0, 0};
    Rig rig = {.observer = &(HeelObserver){count_kept_items, kept_and_dropped}};
    build_open_floor(&rig);
    query(&rig, "", vec3(0, 0, 0));
    assert_int_equal(kept_and_dropped[0], 1);
    assert_int_equal(kept_and_dropped[1], 24);
    assert_int_equal(rig.scene.work.counts[HEEL_WORK_NAV_QUERIES], 1);
    rig_free(&rig);
}

// Two storeys with holes in both, so that the best item is often far from the origin.
static void build_holes(Rig *rig) {
    for (int i = 0; i < 16; i++) {
        float x = (float)(i % 4) * 500 - 1000;
        float y = (float)(i - i % 4) * 125 - 1000;
        add_floor(&rig->level, x, y, x + 330, y + 410, i % 3 ? 0 : 130, HEEL_SOLID);
    }
    add_floor(&rig->level, -1500, -1500, 1500, 1500, -2000, HEEL_SOLID);
    rig_build(rig);
}

static uint64_t items_tried(Rig *rig, const char *more, bool exhaustive, HeelVec3 predicted,
                            HeelVec3 *target) {
    char settings[300];
    snprintf(settings, sizeof settings, "{'method': 'eqs', 'exhaustive': %s%s}",
             exhaustive ? "true" : "false", more);
    *target = vec3(0, 0, 1e6f);
    rig->scene.work = (HeelWork){0};
    rig_project(rig, settings, vec3(-300, -800, 0), predicted, target);
    return rig->scene.work.counts[HEEL_WORK_EQS_ITEMS];
}

TEST(skipping_items_changes_no_target) {
    static const char *const variants[] = {
        "",
        ", 'tests': [{'min': 100}]",
        ", 'tests': [{'test': 'visible', 'use': 'score', 'weight': 80}, {'weight': 0.5}]",
        ", 'tests': [{'test': 'path_exists', 'use': 'filter'}, {}, {}]",
        ", 'spacing': 30, 'half_size': 150, 'nav_extent': [20, 60, 300]",
        ", 'generator': 'rings', 'ring_points': 7",
    };
    Rig rig = {0};
    build_holes(&rig);
    for (size_t variant = 0; variant < COUNT_OF(variants); variant++) {
        uint64_t tried[2] = {0, 0};
        for (int i = 0; i < 400; i++) {
            HeelVec3 predicted = vec3((float)(i % 20) * 70 - 700, (float)(i - i % 20) * 4 - 900, 0);
            HeelVec3 targets[2];
            tried[0] += items_tried(&rig, variants[variant], false, predicted, &targets[0]);
            tried[1] += items_tried(&rig, variants[variant], true, predicted, &targets[1]);
            assert_vec3_near(targets[0], targets[1], 0);
        }
        assert_true(tried[0] < tried[1]);
    }
    rig_free(&rig);
}

TEST(a_negative_weight_skips_nothing) {
    Rig rig = {0};
    build_open_floor(&rig);
    query(&rig, ", 'tests': [{}, {'test': 'path_length', 'weight': -2}]", vec3(0, 0, 0));
    assert_int_equal(rig.scene.work.counts[HEEL_WORK_EQS_ITEMS], 25);
    rig_free(&rig);
}

TEST(impossible_queries_are_refused) {
    assert_contains(rig_refusal("projection", "{'method': 'eqs', 'spacing': 1}").message, "10000");
    assert_contains(
        rig_refusal("projection", "{'method': 'eqs', 'tests': [{'min': 2, 'max': 1}]}").message,
        "\"min\" is above");
}

TEST(items_find_navmesh_500_above_or_below) {
    Rig rig = {0};
    add_floor(&rig.level, 500, -1500, 2500, -500, 480, HEEL_SOLID);
    add_floor(&rig.level, 500, 500, 2500, 1500, 510, HEEL_SOLID);
    rig_build(&rig);
    assert_near(query(&rig, "", vec3(1500, -1000, 0)).z, 480, 10);
    HeelVec3 target;
    assert_false(
        rig_project(&rig, "{'method': 'eqs'}", vec3(0, 0, 0), vec3(1500, 1000, 0), &target));
    rig_free(&rig);
}

TEST(the_distance_counts_height) {
    Rig rig = {0};
    add_box(&rig.level, vec3(300, -1500, 0), vec3(1500, 1500, 400), HEEL_SOLID);
    Level walkable = {0};
    add_floor(&walkable, -1500, -1500, 300, 1500, 0, HEEL_SOLID);
    add_floor(&walkable, 300, -1500, 1500, 1500, 400, HEEL_SOLID);
    rig_build_with_navmesh_of(&rig, &walkable);
    level_free(&walkable);
    // The top is 400 from the origin, and the floor under 160. No item is left out for its place.
    assert_near(query(&rig, ", 'exhaustive': true", vec3(400, 0, 0)).z, 0, 10);
    rig_free(&rig);
}

TEST(an_item_is_visible_over_a_wall_below_the_player_location) {
    Rig rig = {0};
    add_box(&rig.level, vec3(300, -1500, 0), vec3(320, 1500, 80), HEEL_SOLID);
    build_open_floor(&rig);
    assert_near(query(&rig, ", 'tests': [{'test': 'visible'}, {}]", vec3(400, 0, 0)).x, 400, 1);
    rig_free(&rig);
}

TEST(a_length_at_its_limits_passes) {
    Rig rig = {0};
    build_open_floor(&rig);
    const char *no_way_to_go = ", 'tests': [{'test': 'path_length', 'min': 0, 'max': 0}]";
    assert_vec3_near(query(&rig, no_way_to_go, vec3(0, 0, 0)), vec3(0, 0, 0), 10);
    rig_free(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_open_ground_it_is_the_prediction_at_the_player_ground),
        cmocka_unit_test(without_a_first_hit_there_is_no_query),
        cmocka_unit_test(a_hole_in_the_navmesh_sends_it_upstairs),
        cmocka_unit_test(filters_keep_it_on_the_players_side_of_a_wall),
        cmocka_unit_test(path_length_sees_the_way_round),
        cmocka_unit_test(generators_and_distance_limits),
        cmocka_unit_test(the_observer_hears_of_every_item),
        cmocka_unit_test(skipping_items_changes_no_target),
        cmocka_unit_test(a_negative_weight_skips_nothing),
        cmocka_unit_test(impossible_queries_are_refused),
        cmocka_unit_test(items_find_navmesh_500_above_or_below),
        cmocka_unit_test(the_distance_counts_height),
        cmocka_unit_test(an_item_is_visible_over_a_wall_below_the_player_location),
        cmocka_unit_test(a_length_at_its_limits_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
