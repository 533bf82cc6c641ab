// What a corridor costs, and bounds on it from landmarks: two links are at least as far apart as
// their costs from any third differ. That steers a search round walls and between floors, where the
// straight distance misleads it.
#ifndef HEEL_NAV_COST_H
#define HEEL_NAV_COST_H

#include "math/vec3.h"

#define COST_PER_UNIT 16.0f

// A capped cost gives a weaker bound, never a wrong one.
enum { NAV_LANDMARKS = 8, NAV_COST_CAP = 1 << 29 };

// To a link from each of its island's landmarks.
typedef struct NavLandmarkCosts {
    int32_t from[NAV_LANDMARKS];
} NavLandmarkCosts;

static inline uint64_t step_cost(HeelVec3 a, HeelVec3 b) {
    return (uint64_t)(int64_t)(vec3_distance(a, b) * COST_PER_UNIT) + 1;
}

// A little low, for the rounding of the distances: no chain of steps between the two costs less.
static inline uint64_t least_step_cost(HeelVec3 a, HeelVec3 b) {
    return (uint64_t)(int64_t)(vec3_distance(a, b) * (COST_PER_UNIT * 0.9999f));
}

static inline int32_t capped_cost(uint64_t cost) {
    return cost < NAV_COST_CAP ? (int32_t)cost : NAV_COST_CAP;
}

#endif
