#include "nav/triangle.h"

// Each of a box's six sides adds a corner. The rest is room for what rounding may add.
enum { MAX_CLIPPED = 16 };

typedef struct Clipped {
    NavOffset corners[MAX_CLIPPED];
    uint32_t count;
} Clipped;

// Keeps the part where `sign` times the axis's distance from `bound` is not above 0.
WIDE_INLINE void clip(const Clipped *whole, uint32_t axis, double bound, double sign,
                      Clipped *part) {
    uint32_t count = 0;
    const NavOffset *a = &whole->corners[whole->count - 1];
    double at_a = sign * (a->axes[axis] - bound);
    for (const NavOffset *b = whole->corners;
         b < whole->corners + whole->count && count + 2 <= MAX_CLIPPED; a = b++) {
        double at_b = sign * (b->axes[axis] - bound);
        if (((at_a < 0) & (at_b > 0)) | ((at_a > 0) & (at_b < 0))) {
            NavOffset crossing = zero_between(*a, *b, at_a, at_b);
            crossing.axes[axis] = bound;
            part->corners[count++] = crossing;
        }
        part->corners[count] = (NavOffset){{b->axes[0], b->axes[1], b->axes[2]}};
        count += at_b <= 0;
        at_a = at_b;
    }
    part->count = count;
}

// False if nothing is left.
WIDE_INLINE bool clip_axis(Clipped *part, uint32_t axis, double low, double high) {
    bool within = true;
    for (uint32_t i = 0; i < part->count; i++) {
        within &= (part->corners[i].axes[axis] >= low) & (part->corners[i].axes[axis] <= high);
    }
    if (within) {
        return true;
    }
    Clipped half;
    clip(part, axis, low, -1, &half);
    if (half.count == 0) {
        return false;
    }
    clip(&half, axis, high, 1, part);
    return part->count > 0;
}

bool heel_nav_clipped_nearest(const HeelVec3 corners[3], HeelVec3 point, const NavBox *box,
                              NavOffset *nearest) {
    NavOffset low = offset_to(box->low, point);
    NavOffset high = offset_to(box->high, point);
    Clipped part;
    part.count = 3;
    for (uint32_t i = 0; i < 3; i++) {
        part.corners[i] = offset_to(corners[i], point);
    }
    if (!clip_axis(&part, 0, low.axes[0], high.axes[0]) ||
        !clip_axis(&part, 1, low.axes[1], high.axes[1]) ||
        !clip_axis(&part, 2, low.axes[2], high.axes[2])) {
        return false;
    }
    // The whole triangle's nearest point was cut away, so the part's is on its outline.
    NavOffset best = part.corners[0];
    double least = DBL_MAX;
    for (uint32_t i = 0, previous = part.count - 1; i < part.count; previous = i++) {
        try_edge(part.corners[previous], part.corners[i], &best, &least);
    }
    *nearest = best;
    return true;
}
