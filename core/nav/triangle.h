// The point of one triangle nearest a query. These sums define every nearest point's bits.
#ifndef HEEL_NAV_TRIANGLE_H
#define HEEL_NAV_TRIANGLE_H

#include "nav/geometry.h"

// From the query point to another.
typedef struct NavOffset {
    double axes[3];
} NavOffset;

static inline NavOffset offset_to(HeelVec3 target, HeelVec3 point) {
    return (NavOffset){{(double)target.x - (double)point.x, (double)target.y - (double)point.y,
                        (double)target.z - (double)point.z}};
}

static inline double offset_dot(NavOffset a, NavOffset b) {
    return a.axes[0] * b.axes[0] + a.axes[1] * b.axes[1] + a.axes[2] * b.axes[2];
}

NavOffset heel_nav_triangle_nearest(const HeelVec3 corners[3], HeelVec3 point);

// Given the answer for the whole triangle, changes it to that for the part within the box.
// False if there is no such part.
bool heel_nav_triangle_nearest_within(const HeelVec3 corners[3], HeelVec3 point, const NavBox *box,
                                      NavOffset *nearest);

#endif
