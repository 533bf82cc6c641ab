// A* over the middles of links. The corridor is the cheapest chain, and of equal ways into a link
// the lowest link wins. Costs are whole numbers and every link that could tie is expanded, so any
// estimate that never exceeds the true cost gives the same corridor.
#include "nav/search.h"

#define NO_LINK UINT32_MAX
#define NOT_IN_HEAP UINT32_MAX
#define COST_PER_UNIT 16.0f

static inline uint64_t step_cost(HeelVec3 a, HeelVec3 b) {
    return (uint64_t)(int64_t)(vec3_distance(a, b) * COST_PER_UNIT) + 1;
}

// A little low, for the rounding of the distances.
static inline uint64_t least_cost(HeelVec3 a, HeelVec3 b) {
    return (uint64_t)(int64_t)(vec3_distance(a, b) * (COST_PER_UNIT * 0.9999f));
}

static inline void put(HeelNavSearch *search, uint32_t slot, NavOpen open) {
    search->heap[slot] = open;
    search->records[open.link].slot = slot;
}

static inline void sift_up(HeelNavSearch *search, uint32_t slot, NavOpen open) {
    while (slot > 0 && search->heap[(slot - 1) / 2].estimate > open.estimate) {
        put(search, slot, search->heap[(slot - 1) / 2]);
        slot = (slot - 1) / 2;
    }
    put(search, slot, open);
}

static uint32_t pop(HeelNavSearch *search) {
    const NavOpen *heap = search->heap;
    uint32_t link = heap[0].link;
    uint32_t count = --search->heap_count;
    uint32_t slot = 0;
    for (uint32_t child = 1; child < count; child = 2 * slot + 1) {
        child += heap[child + 1].estimate < heap[child].estimate;
        put(search, slot, heap[child]);
        slot = child;
    }
    if (slot < count) {
        sift_up(search, slot, heap[count]);
    }
    search->records[link].slot = NOT_IN_HEAP;
    return link;
}

static inline void offer(HeelNavSearch *search, uint32_t link, uint32_t previous, uint64_t cost,
                         HeelVec3 goal) {
    NavRecord *record = &search->records[link];
    if (record->stamp != search->stamp) {
        record->stamp = search->stamp;
        record->slot = NOT_IN_HEAP;
    } else if (cost >= record->cost) {
        if (cost == record->cost && previous < record->previous) {
            record->previous = previous;
        }
        return;
    }
    record->cost = cost;
    record->previous = previous;
    uint32_t slot = record->slot == NOT_IN_HEAP ? search->heap_count++ : record->slot;
    sift_up(search, slot, (NavOpen){cost + least_cost(record->middle, goal), link});
}

static void expand(HeelNavSearch *search, uint32_t link, uint32_t start_polygon, HeelVec3 goal) {
    const NavLink *links = search->mesh->links;
    const NavPolygon *polygon = &search->mesh->polygons[links[link].to];
    const NavRecord *record = &search->records[link];
    for (uint32_t next = polygon[0].first_link; next < polygon[1].first_link; next++) {
        if (links[next].to != links[link].from && links[next].to != start_polygon) {
            offer(search, next, link,
                  record->cost + step_cost(record->middle, search->records[next].middle), goal);
        }
    }
}

static void forget_last_search(HeelNavSearch *search) {
    search->heap_count = 0;
    if (++search->stamp == 0) {
        for (uint32_t link = 0; link < search->mesh->link_count; link++) {
            search->records[link].stamp = 0;
        }
        search->stamp = 1;
    }
}

static void trace_back(HeelNavSearch *search, uint32_t last) {
    uint32_t count = 0;
    for (uint32_t link = last; link != NO_LINK; link = search->records[link].previous) {
        count++;
    }
    search->corridor.count = count;
    for (uint32_t link = last; link != NO_LINK; link = search->records[link].previous) {
        search->corridor.links[--count] = link;
    }
}

void heel_nav_find_corridor(HeelNavSearch *search, HeelNavPoint from, HeelNavPoint to) {
    forget_last_search(search);
    const NavPolygon *start = &search->mesh->polygons[from.polygon];
    for (uint32_t link = start[0].first_link; link < start[1].first_link; link++) {
        offer(search, link, NO_LINK, step_cost(from.position, search->records[link].middle),
              to.position);
    }
    uint64_t cheapest = UINT64_MAX;
    uint32_t last = NO_LINK;
    while (search->heap_count > 0 && search->heap[0].estimate <= cheapest) {
        uint32_t link = pop(search);
        if (search->mesh->links[link].to != to.polygon) {
            expand(search, link, from.polygon, to.position);
            continue;
        }
        const NavRecord *record = &search->records[link];
        uint64_t cost = record->cost + step_cost(record->middle, to.position);
        if (cost < cheapest || (cost == cheapest && link < last)) {
            cheapest = cost;
            last = link;
        }
    }
    trace_back(search, last);
}
