// A path is found in two steps: a corridor of links, then the taut line through it.
#ifndef HEEL_NAV_SEARCH_H
#define HEEL_NAV_SEARCH_H

#include "nav/heap.h"
#include "nav/mesh.h"

// What the search knows of a link.
typedef struct NavRecord {
    uint64_t cost;  // From the start to its middle.
    uint32_t stamp; // The rest is left over from an earlier search unless this is the search's.
    uint32_t previous;
} NavRecord;

// Links in the order in which they are crossed.
typedef struct NavCorridor {
    uint32_t *links;
    uint32_t count;
} NavCorridor;

// A corner of the path: one end of one of the corridor's links.
typedef struct NavBend {
    uint32_t place; // In the corridor.
    bool left;
} NavBend;

struct HeelNavSearch {
    HeelAllocator allocator;
    const HeelNavmesh *mesh;
    uint32_t stamp;
    NavRecord *records;
    NavHeap heap;
    NavCorridor corridor, spare;
    uint32_t *places; // For each polygon, where `spare` enters it, if it does.
    NavBend *bends;
    uint32_t bend_count;
    uint32_t *jumps;
};

// Fills `corridor`. The places must be joined by a walk, and in different polygons.
void heel_nav_find_corridor(HeelNavSearch *search, HeelNavPoint from, HeelNavPoint to);

// Fills `bends`, and may move `corridor` across open ground to shorten the path.
void heel_nav_pull_taut(HeelNavSearch *search, HeelNavPoint from, HeelNavPoint to);

// Fills `jumps`, the last first, and returns their number. `to` must be reachable, in another
// polygon.
uint32_t heel_nav_choose_jumps(HeelNavSearch *search, HeelNavPoint from, HeelNavPoint to);

void heel_nav_search_forget(HeelNavSearch *search);

// Notes a way into a link. True if it is the cheapest so far.
static inline bool search_improves(HeelNavSearch *search, uint32_t link, uint32_t previous,
                                   uint64_t cost) {
    NavRecord *record = &search->records[link];
    if (record->stamp != search->stamp) {
        record->stamp = search->stamp;
        search->heap.slots[link] = NOT_IN_HEAP;
    } else if (cost >= record->cost) {
        if (cost == record->cost && previous < record->previous) {
            record->previous = previous;
        }
        return false;
    }
    record->cost = cost;
    record->previous = previous;
    return true;
}

static inline const NavLink *corridor_link(const HeelNavSearch *search, uint32_t place) {
    return &search->mesh->links[search->corridor.links[place]];
}

static inline HeelVec3 link_end(const NavLink *link, bool left) {
    return left ? link->left : link->right;
}

#endif
