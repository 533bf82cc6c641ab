#include "level_checks.h"

#include <stdlib.h>
#include <string.h>

bool read_scenario_with(const char *keys, Scenario *scenario, Error *error) {
    char *json = format_text(
        "{'recordings': 'a.csv', 'behaviours': [{'name': 'a', 'type': 'projection'}],\n%s}", keys);
    put_json("s.json", json);
    free(json);
    return scenario_read("s.json", NULL, scenario, error);
}

Level level_with(const char *keys) {
    Scenario scenario;
    Level level = {0};
    Error error;
    if (!read_scenario_with(keys, &scenario, &error) ||
        !scenario_read_level(&scenario, &level, &error)) {
        fail_msg("%s", error.message);
    }
    scenario_free(&scenario);
    return level;
}

static bool load(const char *keys, Stage *stage, Error *error) {
    Scenario scenario;
    bool ok = read_scenario_with(keys, &scenario, error) &&
              stage_load(&scenario, &(StageOptions){.jobs = 1, .will_write = true}, stage, error);
    scenario_free(&scenario);
    return ok;
}

Stage stage_with(const char *keys) {
    Stage stage = {0};
    Error error;
    if (!load(keys, &stage, &error)) {
        fail_msg("%s", error.message);
    }
    return stage;
}

void assert_refused(const char *keys, const char *cause) {
    Stage stage;
    Error error;
    assert_false(load(keys, &stage, &error));
    assert_contains(error.message, cause);
    assert_int_equal(error.status, EXIT_BAD_INPUT);
}

static HeelWorld *world_of(const Level *level) {
    HeelWorldDef def = level_world_def(level);
    HeelWorld *world;
    assert_int_equal(heel_world_create(&def, &world), HEEL_OK);
    return world;
}

float floor_at(const Level *level, float x, float y) {
    HeelWorld *world = world_of(level);
    HeelDownHit hit;
    bool found = heel_world_down_first(world, vec3(x, y, 1e6f), INFINITY, &hit);
    heel_world_destroy(world);
    return found ? hit.z : NO_FLOOR;
}

float line_through(const Level *level, HeelVec3 from, HeelVec3 to) {
    HeelWorld *world = world_of(level);
    float fraction = heel_world_line(world, from, to).fraction;
    heel_world_destroy(world);
    return fraction;
}

void add_obj_box(Text *obj, const char *name, HeelVec3 low, HeelVec3 high) {
    text_printf(obj, "o %s\n", name);
    for (int i = 0; i < 8; i++) {
        text_printf(obj, "v %g %g %g\n", (double)(i & 1 ? high : low).x,
                    (double)(i & 2 ? high : low).y, (double)(i & 4 ? high : low).z);
    }
    text_add(obj, "f -4 -3 -1 -2\nf -8 -6 -5 -7\nf -8 -7 -3 -4\n"
                  "f -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n");
}
