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

static inline float box_half_area(const Box *box) {
    float x = box_side(box, 0);
    float y = box_side(box, 1);
    return x * y + (x + y) * box_side(box, 2);
}

static inline bool pair_is_leaf(const Pair *pair) {
    return pair->count <= WIDE_LANES;
}

#endif
