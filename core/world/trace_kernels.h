// Lines and sweeps on the hierarchy, compiled once for each back end.
#ifndef HEEL_WORLD_TRACE_KERNELS_H
#define HEEL_WORLD_TRACE_KERNELS_H

#include "world/line_block.h"
#include "world/search.h"
#include "world/sweep_block.h"

WIDE_APART void walk_line(const Bvh *bvh, const Trace *trace, bool any, Contact *best) {
    Line line;
    if (!line_begin(&line, trace)) {
        return;
    }
    Walk walk;
    walk_begin(&walk);
    const TraceBlock *block;
    while (!(any && best->block) &&
           (block = walk_next(&walk, bvh, &line.segment, contact_limit(best)))) {
        line_meet_block(&line, block, best);
    }
}

static void trace_line(const Bvh *bvh, const Trace *trace, bool any, Contact *best) {
    Line line;
    segment_begin(&line.segment, trace->from, trace->travel, trace->slack);
    Search search;
    search_begin(&search, bvh);
    Finds finds;
    uint64_t found;
    while ((found = search_next(&search, bvh, &line.segment, contact_limit(best), false, &finds))) {
        // Many lines meet no leaf, and the others need not wait for this before they search.
        if (!line_aim(&line, trace)) {
            return;
        }
        for (; found; found &= found - 1) {
            line_meet_block(&line, found_block(&finds, bvh, lowest_bit(found)), best);
        }
        if (any && best->block) {
            return;
        }
    }
    if (search_is_unfinished(&search)) {
        walk_line(bvh, trace, any, best);
    }
}

WIDE_APART void walk_sweep(const Bvh *bvh, const Trace *trace, Contact *best) {
    Sweep sweep;
    sweep_begin(&sweep, trace);
    Walk walk;
    walk_begin(&walk);
    const TraceBlock *block;
    while ((block = walk_next(&walk, bvh, &sweep.segment, contact_limit(best)))) {
        sweep_meet_block(&sweep, block, best);
    }
}

// A block takes far longer than for a line, so the nearest goes first, to rule out the others.
static void trace_sweep(const Bvh *bvh, const Trace *trace, Contact *best) {
    Sweep sweep;
    sweep_begin(&sweep, trace);
    Search search;
    search_begin(&search, bvh);
    Finds finds;
    uint64_t found;
    while ((found = search_next(&search, bvh, &sweep.segment, contact_limit(best), true, &finds))) {
        while (found) {
            uint32_t bit = nearest_found(&finds, found);
            if (found_entry(&finds, bit) > contact_limit(best)) {
                break;
            }
            sweep_meet_block(&sweep, found_block(&finds, bvh, bit), best);
            found ^= (uint64_t)1 << bit;
        }
    }
    if (search_is_unfinished(&search)) {
        walk_sweep(bvh, trace, best);
    }
}

#endif
