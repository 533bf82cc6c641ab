// The open links of a search, least estimate first.
#ifndef HEEL_NAV_HEAP_H
#define HEEL_NAV_HEAP_H

#include "heel/base.h"

#define NOT_IN_HEAP UINT32_MAX

typedef struct NavOpen {
    uint64_t estimate;
    uint32_t link;
} NavOpen;

// Both arrays have room for every link.
typedef struct NavHeap {
    NavOpen *open;
    uint32_t *slots; // Where each link is; the caller sets it to NOT_IN_HEAP before its first push.
    uint32_t count;
} NavHeap;

static inline void heap_put(NavHeap *heap, uint32_t slot, NavOpen open) {
    heap->open[slot] = open;
    heap->slots[open.link] = slot;
}

static inline void heap_sift_up(NavHeap *heap, uint32_t slot, NavOpen open) {
    while (slot > 0 && heap->open[(slot - 1) / 2].estimate > open.estimate) {
        heap_put(heap, slot, heap->open[(slot - 1) / 2]);
        slot = (slot - 1) / 2;
    }
    heap_put(heap, slot, open);
}

// Adds the link, or lowers its estimate.
static inline void heap_push(NavHeap *heap, uint32_t link, uint64_t estimate) {
    uint32_t slot = heap->slots[link] == NOT_IN_HEAP ? heap->count++ : heap->slots[link];
    heap_sift_up(heap, slot, (NavOpen){estimate, link});
}

// The hole sinks to the bottom, with no branch to mispredict, and the last entry rises from there.
static inline uint32_t heap_pop(NavHeap *heap) {
    const NavOpen *open = heap->open;
    uint32_t link = open[0].link;
    uint32_t count = --heap->count;
    uint32_t slot = 0;
    for (uint32_t child = 1; child < count; child = 2 * slot + 1) {
        child += open[child + 1].estimate < open[child].estimate;
        heap_put(heap, slot, open[child]);
        slot = child;
    }
    if (slot < count) {
        heap_sift_up(heap, slot, open[count]);
    }
    heap->slots[link] = NOT_IN_HEAP;
    return link;
}

#endif
