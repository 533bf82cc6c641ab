// The point of one triangle nearest a query. These sums define every nearest point's bits.
#ifndef HEEL_NAV_TRIANGLE_H
#define HEEL_NAV_TRIANGLE_H

#include "math/wide_lanes.h"
#include "nav/geometry.h"

#include <float.h>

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

static inline NavOffset offset_cross(NavOffset a, NavOffset b) {
    return (NavOffset){{a.axes[1] * b.axes[2] - a.axes[2] * b.axes[1],
                        a.axes[2] * b.axes[0] - a.axes[0] * b.axes[2],
                        a.axes[0] * b.axes[1] - a.axes[1] * b.axes[0]}};
}

// The point at which a measure that is `at_a` at `a` and `at_b` at `b` is 0. Swapping the ends
// gives the same bits, so two triangles tie exactly on the edge that they share.
static inline NavOffset zero_between(NavOffset a, NavOffset b, double at_a, double at_b) {
    double span = at_b - at_a;
    return (NavOffset){{(a.axes[0] * at_b - b.axes[0] * at_a) / span,
                        (a.axes[1] * at_b - b.axes[1] * at_a) / span,
                        (a.axes[2] * at_b - b.axes[2] * at_a) / span}};
}

WIDE_INLINE void try_edge(NavOffset a, NavOffset b, NavOffset *nearest, double *least) {
    NavOffset along = {{b.axes[0] - a.axes[0], b.axes[1] - a.axes[1], b.axes[2] - a.axes[2]}};
    double at_a = offset_dot(a, along);
    double at_b = offset_dot(b, along);
    NavOffset on_edge = at_a >= 0 ? a : at_b <= 0 ? b : zero_between(a, b, at_a, at_b);
    double distance = offset_dot(on_edge, on_edge);
    if (distance < *least) {
        *least = distance;
        *nearest = on_edge;
    }
}

// It is twice the area long.
WIDE_INLINE NavOffset triangle_normal(const HeelVec3 corners[3]) {
    return offset_cross(offset_to(corners[1], corners[0]), offset_to(corners[2], corners[0]));
}

WIDE_INLINE NavOffset plane_nearest(NavOffset corner, NavOffset normal) {
    double area = offset_dot(normal, normal);
    double height = offset_dot(corner, normal);
    return (NavOffset){{normal.axes[0] * height / area, normal.axes[1] * height / area,
                        normal.axes[2] * height / area}};
}

WIDE_INLINE NavOffset triangle_nearest(const HeelVec3 corners[3], HeelVec3 point) {
    NavOffset a = offset_to(corners[0], point);
    NavOffset b = offset_to(corners[1], point);
    NavOffset c = offset_to(corners[2], point);
    NavOffset normal = triangle_normal(corners);
    double area = offset_dot(normal, normal);
    const NavOffset ring[] = {c, a, b, c};
    uint32_t beyond = (uint32_t)(offset_dot(offset_cross(c, a), normal) <= 0) |
                      (uint32_t)(offset_dot(offset_cross(a, b), normal) <= 0) << 1 |
                      (uint32_t)(offset_dot(offset_cross(b, c), normal) <= 0) << 2;
    NavOffset nearest = a;
    double least = DBL_MAX;
    // It is nearly always beyond one edge, so a loop is easier to guess than a test of each.
    for (beyond = area == 0 ? 7 : beyond; beyond; beyond &= beyond - 1) {
        try_edge(ring[lowest_lane(beyond)], ring[lowest_lane(beyond) + 1], &nearest, &least);
    }
    return least < DBL_MAX ? nearest : plane_nearest(a, normal);
}

// For a triangle whose own nearest point is outside the box: that of its part within the box. False
// if there is no such part.
bool heel_nav_clipped_nearest(const HeelVec3 corners[3], HeelVec3 point, const NavBox *box,
                              NavOffset *nearest);

#endif
