#include "math/trig.h"

#include "math/vec3.h"

static const double radians_per_degree = 0.017453292519943295;

// Taylor series in double: within 45 degrees their error is far below a float's.
static double sine_near_zero(double x) {
    double x2 = x * x;
    return x * (1 - x2 / 6 * (1 - x2 / 20 * (1 - x2 / 42 * (1 - x2 / 72 * (1 - x2 / 110)))));
}

static double cosine_near_zero(double x) {
    double x2 = x * x;
    return 1 - x2 / 2 * (1 - x2 / 12 * (1 - x2 / 30 * (1 - x2 / 56 * (1 - x2 / 90))));
}

HeelVec3 heel_direction(float degrees) {
    double quarters = floor((double)degrees / 90 + 0.5);
    double rest = ((double)degrees - quarters * 90) * radians_per_degree;
    float sine = (float)sine_near_zero(rest);
    float cosine = (float)cosine_near_zero(rest);
    double quadrant = quarters - floor(quarters / 4) * 4;
    if (quadrant < 2) {
        return quadrant < 1 ? vec3(cosine, sine, 0) : vec3(-sine, cosine, 0);
    }
    return quadrant < 3 ? vec3(-cosine, -sine, 0) : vec3(sine, -cosine, 0);
}

// For a slope from 0 to 1. Halving the angle twice makes a short series enough.
static double arctangent_degrees(double slope) {
    double half = slope / (1 + sqrt(1 + slope * slope));
    double x = half / (1 + sqrt(1 + half * half));
    double x2 = x * x;
    double series = 1 - x2 * (1.0 / 3 - x2 * (1.0 / 5 - x2 * (1.0 / 7 - x2 * (1.0 / 9 - x2 / 11))));
    return 4 * x * series / radians_per_degree;
}

float heel_bearing(HeelVec3 direction) {
    double x = fabs((double)direction.x);
    double y = fabs((double)direction.y);
    if (x == 0 && y == 0) {
        return 0;
    }
    double angle = y <= x ? arctangent_degrees(y / x) : 90 - arctangent_degrees(x / y);
    if (direction.x < 0) {
        angle = 180 - angle;
    }
    float bearing = (float)(direction.y < 0 ? 360 - angle : angle);
    return bearing < 360 ? bearing : 0;
}

float heel_wrap_degrees(float degrees) {
    float wrapped = (float)((double)degrees - floor(((double)degrees + 180) / 360) * 360);
    return wrapped < 180 ? wrapped : -180;
}
