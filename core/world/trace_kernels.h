// Lines and sweeps on the hierarchy, compiled once for each back end.
#ifndef HEEL_WORLD_TRACE_KERNELS_H
#define HEEL_WORLD_TRACE_KERNELS_H

#include "world/line_block.h"
#include "world/sweep_block.h"

typedef struct Pending {
    uint32_t child;
    float entry;
} Pending;

// A walk through the leaves that a segment meets, near ones first.
typedef struct Walk {
    Pending stack[BVH_STACK_SIZE];
    uint32_t depth;
} Walk;

WIDE_INLINE void walk_begin(Walk *walk, const Bvh *bvh) {
    walk->stack[0] = (Pending){0, 0};
    walk->depth = bvh->nodes ? 1 : 0;
}

// Returns the nearest of the children in `lanes`, and stacks the others with the furthest deepest.
WIDE_INLINE uint32_t walk_choose(Walk *walk, const BvhNode *node, uint32_t lanes, Wide entry) {
    if (!(lanes & (lanes - 1))) {
        return node->children[lowest_lane(lanes)];
    }
    Lanes entries;
    wide_store(&entries, entry);
    uint32_t others = lanes & (lanes - 1);
    if (!(others & (others - 1))) {
        uint32_t first = lowest_lane(lanes);
        uint32_t second = lowest_lane(others);
        uint32_t nearer = entries.at[second] < entries.at[first] ? second : first;
        uint32_t further = first ^ second ^ nearer;
        walk->stack[walk->depth++] = (Pending){node->children[further], entries.at[further]};
        return node->children[nearer];
    }
    uint32_t base = walk->depth;
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_lane(lanes);
        uint32_t place = walk->depth++;
        for (; place > base && walk->stack[place - 1].entry < entries.at[lane]; place--) {
            walk->stack[place] = walk->stack[place - 1];
        }
        walk->stack[place] = (Pending){node->children[lane], entries.at[lane]};
    }
    return walk->stack[--walk->depth].child;
}

// The next leaf that the segment enters by `limit`, or NULL.
WIDE_INLINE const TraceBlock *walk_next(Walk *walk, const Bvh *bvh, const Segment *segment,
                                        float limit) {
    while (walk->depth > 0) {
        Pending pending = walk->stack[--walk->depth];
        if (pending.entry > limit) {
            continue;
        }
        uint32_t child = pending.child;
        for (;;) {
            if (child & BVH_LEAF) {
                return &bvh->blocks[child ^ BVH_LEAF];
            }
            const BvhNode *node = &bvh->nodes[child];
            Wide entry;
            uint32_t lanes = segment_meets_boxes(segment, node->bounds, limit, &entry);
            if (!lanes) {
                break;
            }
            child = walk_choose(walk, node, lanes, entry);
        }
    }
    return NULL;
}

static void trace_line(const Bvh *bvh, const Trace *trace, bool any, Contact *best) {
    Line line;
    if (!line_begin(&line, trace)) {
        return;
    }
    Walk walk;
    walk_begin(&walk, bvh);
    const TraceBlock *block;
    while (!(any && best->block) &&
           (block = walk_next(&walk, bvh, &line.segment, contact_limit(best)))) {
        line_meet_block(&line, block, best);
    }
}

static void trace_sweep(const Bvh *bvh, const Trace *trace, Contact *best) {
    Sweep sweep;
    sweep_begin(&sweep, trace);
    Walk walk;
    walk_begin(&walk, bvh);
    const TraceBlock *block;
    while ((block = walk_next(&walk, bvh, &sweep.segment, contact_limit(best)))) {
        sweep_meet_block(&sweep, block, best);
    }
}

#endif
