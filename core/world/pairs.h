// A binary tree of triangles, made by the surface area heuristic. The hierarchy is cut from it.
#ifndef HEEL_WORLD_PAIRS_H
#define HEEL_WORLD_PAIRS_H

#include "world/buffer.h"
#include "world/bvh.h"

// Lanes 0 to 2 hold the low corner and 4 to 6 the high one, negated, so that the least of two
// boxes, lane by lane, is the box round both.
typedef Lanes Box;

enum { BOX_HIGH = 4 };

typedef struct Pair {
    Box box;
    uint32_t first, count;     // In `triangles`. With WIDE_LANES or fewer it is a leaf.
    uint32_t second;           // Its second half; the first comes straight after it.
    uint8_t shares[BVH_WIDTH]; // How many of i + 1 children the first half gives; 0 to stay whole.
} Pair;

typedef struct PairTree {
    Buffer pairs; // The root first.
    uint32_t *triangles;
} PairTree;

// Holds the triangles whose kind is `wanted`. On failure, too, it must be released.
bool heel_pairs_build(PairTree *tree, const HeelWorldDef *def, bool (*wanted)(HeelObjectKind),
                      const HeelAllocator *allocator);
void heel_pairs_release(PairTree *tree, const HeelAllocator *allocator);

static inline float box_side(const Box *box, int axis) {
    return -box->at[BOX_HIGH + axis] - box->at[axis];
}

// In proportion to the chance that a follower's trace meets the box. Those are a few metres long,
// mostly level, and often as thick as a body. For long, thin rays this would be the surface area.
static inline float box_exposure(const Box *box) {
    const float thickness = 30;
    const float length = 500;
    const float slope = 0.25f;
    float x = box_side(box, 0) + thickness;
    float y = box_side(box, 1) + thickness;
    float z = box_side(box, 2) + thickness;
    return x * y * (slope + z * (1 / length)) + (x + y) * z;
}

static inline bool pair_is_leaf(const Pair *pair) {
    return pair->count <= WIDE_LANES;
}

#endif
