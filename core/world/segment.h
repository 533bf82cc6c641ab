// What lines and sweeps share: the test of a segment against boxes, and the choice of a contact.
//
// A triangle counts only if the segment meets the triangle's own box, and never earlier than it
// enters that box. Rounding keeps order, so a larger box is entered no later, and skipping a node
// can never lose a contact, however the triangle's arithmetic rounds.
#ifndef HEEL_WORLD_SEGMENT_H
#define HEEL_WORLD_SEGMENT_H

#include "math/wide.h"
#include "world/contact.h"

// Which face of a box the segment enters by on one axis, and what turns a face into a fraction.
typedef struct Slab {
    Wide near_start, far_start;
    Wide inverse;               // Negated, so that a face can be subtracted straight from memory.
    size_t near_face, far_face; // Indices into BvhNode's bounds.
} Slab;

typedef struct Segment {
    Slab slabs[3];
} Segment;

WIDE_INLINE Slab slab_along(size_t axis, float start, float travel, float growth) {
    // The least speed keeps every product finite.
    float inverse = -1 / (fabsf(travel) < LEAST_TRAVEL ? LEAST_TRAVEL : travel);
    size_t flip = 3 * (size_t)(travel <= -LEAST_TRAVEL);
    float lag = copysignf(growth, inverse);
    return (Slab){wide_splat(start - lag), wide_splat(start + lag), wide_splat(inverse),
                  axis + flip, axis + 3 - flip};
}

// Boxes count as `growth` larger on every side.
WIDE_INLINE void segment_begin(Segment *segment, HeelVec3 from, HeelVec3 travel, float growth) {
    segment->slabs[0] = slab_along(0, from.x, travel.x, growth);
    segment->slabs[1] = slab_along(1, from.y, travel.y, growth);
    segment->slabs[2] = slab_along(2, from.z, travel.z, growth);
}

WIDE_INLINE Wide slab_entry(const Slab *slab, const Lanes bounds[6]) {
    return wide_mul(wide_sub(slab->near_start, wide_load(&bounds[slab->near_face])), slab->inverse);
}

WIDE_INLINE Wide slab_exit(const Slab *slab, const Lanes bounds[6]) {
    return wide_mul(wide_sub(slab->far_start, wide_load(&bounds[slab->far_face])), slab->inverse);
}

// Which boxes the segment meets up to the fraction `limit`, and where it enters them.
WIDE_INLINE uint32_t segment_meets_boxes(const Segment *segment, const Lanes bounds[6], float limit,
                                         Wide *entry) {
    const Slab *slabs = segment->slabs;
    *entry = wide_max(wide_max(slab_entry(&slabs[0], bounds), slab_entry(&slabs[1], bounds)),
                      wide_max(slab_entry(&slabs[2], bounds), wide_zero()));
    Wide leaving = wide_min(wide_min(slab_exit(&slabs[0], bounds), slab_exit(&slabs[1], bounds)),
                            wide_min(slab_exit(&slabs[2], bounds), wide_splat(limit)));
    return wide_bits(wide_less_equal(*entry, leaving));
}

WIDE_INLINE uint32_t segment_meets_own_boxes(const Segment *segment, const TraceBlock *block,
                                             float limit, Wide *entry) {
    Lanes bounds[6];
    for (int axis = 0; axis < 3; axis++) {
        Wide a = wide_load(&block->corners[0][axis]);
        Wide b = wide_load(&block->corners[1][axis]);
        Wide c = wide_load(&block->corners[2][axis]);
        wide_store(&bounds[axis], wide_min3(a, b, c));
        wide_store(&bounds[axis + 3], wide_max3(a, b, c));
    }
    return segment_meets_boxes(segment, bounds, limit, entry);
}

// Replaces `best` by any of the `lanes` that comes before it.
WIDE_INLINE void offer_contacts(Contact *best, const TraceBlock *block, Wide times,
                                uint32_t lanes) {
    lanes &= wide_bits(wide_less_equal(times, wide_splat(best->time)));
    Lanes stored;
    wide_store(&stored, times);
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_lane(lanes);
        float time = stored.at[lane];
        if (time < best->time || (time == best->time && block->order[lane] < best->order)) {
            *best = (Contact){time, lane, block->order[lane], block};
        }
    }
}

#endif
