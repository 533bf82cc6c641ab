#include "nav/triangle.h"

#include <float.h>

// Each of a box's six sides adds a corner. The rest is room for what rounding may add.
enum { MAX_CLIPPED = 16 };

typedef struct Clipped {
    NavOffset corners[MAX_CLIPPED];
    uint32_t count;
} Clipped;

static inline NavOffset difference(NavOffset a, NavOffset b) {
    return (NavOffset){{a.axes[0] - b.axes[0], a.axes[1] - b.axes[1], a.axes[2] - b.axes[2]}};
}

static inline NavOffset cross(NavOffset a, NavOffset b) {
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

static inline void try_edge(NavOffset a, NavOffset b, NavOffset *nearest, double *least) {
    NavOffset along = difference(b, a);
    double at_a = offset_dot(a, along);
    double at_b = offset_dot(b, along);
    NavOffset on_edge = at_a >= 0 ? a : at_b <= 0 ? b : zero_between(a, b, at_a, at_b);
    double distance = offset_dot(on_edge, on_edge);
    if (distance < *least) {
        *least = distance;
        *nearest = on_edge;
    }
}

NavOffset heel_nav_triangle_nearest(const HeelVec3 corners[3], HeelVec3 point) {
    const NavOffset to[3] = {offset_to(corners[0], point), offset_to(corners[1], point),
                             offset_to(corners[2], point)};
    NavOffset normal = cross(offset_to(corners[1], corners[0]), offset_to(corners[2], corners[0]));
    double area = offset_dot(normal, normal);
    NavOffset nearest = to[0];
    double least = DBL_MAX;
    for (uint32_t i = 0, previous = 2; i < 3; previous = i++) {
        if (area == 0 || offset_dot(cross(to[previous], to[i]), normal) <= 0) {
            try_edge(to[previous], to[i], &nearest, &least);
        }
    }
    if (least < DBL_MAX) {
        return nearest;
    }
    double height = offset_dot(to[0], normal);
    return (NavOffset){{normal.axes[0] * height / area, normal.axes[1] * height / area,
                        normal.axes[2] * height / area}};
}

// Keeps the part where `sign` times the axis's distance from `bound` is not above 0.
static void clip(const Clipped *whole, uint32_t axis, double bound, double sign, Clipped *part) {
    part->count = 0;
    for (uint32_t i = 0, previous = whole->count - 1;
         i < whole->count && part->count + 2 <= MAX_CLIPPED; previous = i++) {
        const NavOffset *a = &whole->corners[previous];
        const NavOffset *b = &whole->corners[i];
        double at_a = sign * (a->axes[axis] - bound);
        double at_b = sign * (b->axes[axis] - bound);
        if ((at_a < 0 && at_b > 0) || (at_a > 0 && at_b < 0)) {
            part->corners[part->count] = zero_between(*a, *b, at_a, at_b);
            part->corners[part->count++].axes[axis] = bound;
        }
        if (at_b <= 0) {
            part->corners[part->count++] = *b;
        }
    }
}

bool heel_nav_triangle_nearest_within(const HeelVec3 corners[3], HeelVec3 point, const NavBox *box,
                                      NavOffset *nearest) {
    NavOffset low = offset_to(box->low, point);
    NavOffset high = offset_to(box->high, point);
    bool inside = true;
    for (uint32_t axis = 0; axis < 3; axis++) {
        inside &=
            (nearest->axes[axis] >= low.axes[axis]) & (nearest->axes[axis] <= high.axes[axis]);
    }
    if (inside) {
        return true;
    }
    Clipped part;
    Clipped half;
    part.count = 3;
    for (uint32_t i = 0; i < 3; i++) {
        part.corners[i] = offset_to(corners[i], point);
    }
    for (uint32_t axis = 0; axis < 3 && part.count > 0; axis++) {
        clip(&part, axis, low.axes[axis], -1, &half);
        clip(&half, axis, high.axes[axis], 1, &part);
    }
    // The whole triangle's nearest point was cut away, so the part's is on its outline.
    double least = DBL_MAX;
    for (uint32_t i = 0, previous = part.count - 1; i < part.count; previous = i++) {
        try_edge(part.corners[previous], part.corners[i], nearest, &least);
    }
    return part.count > 0;
}
