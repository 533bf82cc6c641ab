// The speed of a formation that the player leads, as behaviours and metrics both understand it.
#ifndef HEEL_AI_FORMATION_PACE_H
#define HEEL_AI_FORMATION_PACE_H

#include "math/vec3.h"

static inline bool is_teleport(HeelVec3 velocity) {
    const float fastest = 10000;
    return vec3_length(velocity) > fastest;
}

// The player's speed in plan, and at least `least`. It falls by at most 25% a second, so that
// children still close up after a sprint. `last` is the pace of the tick before, or 0.
static inline float next_pace(float last, float least, HeelVec3 velocity, float rate) {
    float speed = is_teleport(velocity) ? 0 : plan_length(velocity);
    return max_float(max_float(least, speed), last * (1 - 0.25f / rate));
}

#endif
