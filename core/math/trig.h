// Trigonometry in degrees from + - * / alone, because each C library rounds its own differently.
#ifndef HEEL_MATH_TRIG_H
#define HEEL_MATH_TRIG_H

#include "heel/base.h"

// (cos, sin, 0); exact at multiples of 90.
HeelVec3 heel_direction(float degrees);

// The plan angle of `direction` from +X, in [0, 360); 0 for a vertical or zero vector.
float heel_bearing(HeelVec3 direction);

// The same angle in [-180, 180).
float heel_wrap_degrees(float degrees);

static inline float heel_sin(float degrees) {
    return heel_direction(degrees).y;
}
static inline float heel_cos(float degrees) {
    return heel_direction(degrees).x;
}

#endif
