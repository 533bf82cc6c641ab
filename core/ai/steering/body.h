// Moves a flying sphere. Every move is one straight line that a sweep has found clear, so the
// sphere cannot pass through a triangle, whether or not the mesh is closed.
#ifndef HEEL_AI_STEERING_BODY_H
#define HEEL_AI_STEERING_BODY_H

#include "heel/frame.h"
#include "math/vec3.h"

// The same direction, no longer than `longest`.
static inline HeelVec3 vec3_truncate(HeelVec3 a, float longest) {
    float length = vec3_length(a);
    return length > longest ? vec3_scale(a, longest / length) : a;
}

// Whether the body can fly the whole line.
bool heel_body_passes(const HeelTick *tick, float radius, HeelVec3 from, HeelVec3 to);

// Where a flight along the line ends, once bent along the surfaces that it meets.
HeelVec3 heel_body_slide(const HeelTick *tick, float radius, HeelVec3 from, HeelVec3 to);

// Pushes `place` out of any surface that the body would cut there. False if it finds no room.
bool heel_body_fit(const HeelTick *tick, float radius, HeelVec3 *place);

#endif
