// The player's view, as the drone and its metrics both understand it. It is always level.
#ifndef HEEL_AI_COMPANION_CAMERA_H
#define HEEL_AI_COMPANION_CAMERA_H

#include "math/trig.h"
#include "math/vec3.h"

#define CROSSHAIR_DEGREES 10.0f

typedef struct Camera {
    HeelVec3 position, forward;
} Camera;

// Without a recorded yaw it looks along the motion, and along +X before there is any.
static inline HeelVec3 camera_forward(bool has_yaw, float yaw, HeelVec3 velocity, HeelVec3 last) {
    return has_yaw ? heel_direction(yaw)
                   : plan_unit_or(velocity, plan_unit_or(last, vec3(1, 0, 0)));
}

// Whether `point` is within `degrees` of the view direction.
static inline bool camera_covers(Camera camera, HeelVec3 point, float degrees) {
    HeelVec3 offset = vec3_sub(point, camera.position);
    return vec3_dot(offset, camera.forward) > vec3_length(offset) * heel_cos(degrees);
}

#endif
