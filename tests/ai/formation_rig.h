// What the formation tests share.
#ifndef HEEL_TESTS_AI_FORMATION_RIG_H
#define HEEL_TESTS_AI_FORMATION_RIG_H

#include "math/vec3.h"
#include "rig.h"

// 900 a leg at 150 a second: the parent is at the corner on tick 180.
#define LEFT_TURN "'waypoints': [[0, 0, 0], [900, 0, 0], [900, 900, 0]]"

#define assert_plan_near(actual, x, y, tolerance) \
    assert_vec3_near(vec3_at_height(actual, 0), vec3(x, y, 0), tolerance)

static inline void build_square(Rig *rig) {
    add_floor(&rig->level, -1500, -1500, 2500, 2500, 0, HEEL_SOLID);
    rig_build(rig);
}

// Across the square at x = 500, 120 wide.
static inline void add_door(Rig *rig) {
    add_box(&rig->level, vec3(500, -1500, 0), vec3(520, -60, 300), HEEL_SOLID);
    add_box(&rig->level, vec3(500, 60, 0), vec3(520, 2500, 300), HEEL_SOLID);
}

#endif
