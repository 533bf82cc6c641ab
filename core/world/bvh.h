// A bounding volume hierarchy with eight children to a node and one block of triangles to a leaf.
#ifndef HEEL_WORLD_BVH_H
#define HEEL_WORLD_BVH_H

#include "math/wide_lanes.h"
#include "world/triangle.h"

enum {
    // Below this depth, nodes split evenly, which ends any count of triangles in 10 more levels.
    BVH_UNEVEN_DEPTH = 22,
    BVH_STACK_SIZE = (BVH_UNEVEN_DEPTH + 11) * WIDE_LANES,
};

#define BVH_LEAF 0x80000000u

typedef struct TraceBlock {
    Lanes corners[3][3];        // By corner, then axis.
    Lanes normal[3];            // Unit length, or zero for a triangle with no area.
    uint64_t order[WIDE_LANES]; // Object, then triangle: the lower wins a tie.
    uint32_t used;              // A bit for each lane that holds a triangle.
} TraceBlock;

typedef struct BvhNode {
    Lanes bounds[6];               // Low X, Y, Z, then high. Inside out where there is no child.
    uint32_t children[WIDE_LANES]; // A node, or BVH_LEAF and a block.
    uint32_t padding[WIDE_LANES];  // To whole cache lines.
} BvhNode;

typedef struct Bvh {
    BvhNode *nodes; // The root first; NULL with no triangles.
    TraceBlock *blocks;
} Bvh;

// Holds the triangles whose kind is `wanted`. On failure, too, it must be released.
bool heel_bvh_build(Bvh *bvh, const HeelWorldDef *def, bool (*wanted)(HeelObjectKind),
                    const HeelAllocator *allocator);
void heel_bvh_release(Bvh *bvh, const HeelAllocator *allocator);

void heel_trace_block_set(TraceBlock *block, uint32_t lane, const WorldTriangle *triangle);

// Takes 1 to WIDE_LANES triangles, by index.
void heel_trace_block_fill(TraceBlock *block, const HeelWorldDef *def, const uint32_t *triangles,
                           uint32_t count);

#endif
