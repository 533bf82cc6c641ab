// A* over the middles of links. The corridor is the cheapest chain, and of equal ways into a link
// the lowest link wins. Costs are whole numbers and every link that could tie is expanded, so any
// estimate that never exceeds the true cost gives the same corridor.
#include "nav/search.h"

// The bounds treat a link and its reverse as one, though turning from one to the other costs 1.
enum { TURNING_SLACK = 4 };

// A link whose cost from a landmark is outside `low` to `high` is that much further from the goal.
typedef struct Goal {
    HeelVec3 position;
    NavLandmarkCosts low, high;
} Goal;

static inline int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static Goal goal_at(const HeelNavmesh *mesh, HeelNavPoint to) {
    Goal goal = {.position = to.position};
    const NavPolygon *polygon = &mesh->polygons[to.polygon];
    for (uint32_t link = polygon[0].first_link; link < polygon[1].first_link; link++) {
        int32_t rest = capped_cost(step_cost(mesh->links[link].middle, to.position));
        bool is_first = link == polygon->first_link;
        for (uint32_t i = 0; i < NAV_LANDMARKS; i++) {
            int32_t low = mesh->landmark_costs[link].from[i] + rest - TURNING_SLACK;
            int32_t high = mesh->landmark_costs[link].from[i] - rest + TURNING_SLACK;
            goal.low.from[i] = is_first || low < goal.low.from[i] ? low : goal.low.from[i];
            goal.high.from[i] = is_first ? high : larger(high, goal.high.from[i]);
        }
    }
    return goal;
}

static inline uint64_t least_cost(const HeelNavmesh *mesh, uint32_t link, const Goal *goal) {
    const int32_t *from = mesh->landmark_costs[link].from;
    int32_t round_about = 0;
    for (uint32_t i = 0; i < NAV_LANDMARKS; i++) {
        round_about =
            larger(round_about, larger(goal->low.from[i] - from[i], from[i] - goal->high.from[i]));
    }
    int64_t straight = (int64_t)least_step_cost(mesh->links[link].middle, goal->position);
    return (uint64_t)(straight > round_about ? straight : round_about);
}

static inline void offer(HeelNavSearch *search, uint32_t link, uint32_t previous, uint64_t cost,
                         const Goal *goal) {
    if (search_improves(search, link, previous, cost)) {
        heap_push(&search->heap, link, cost + least_cost(search->mesh, link, goal));
    }
}

static void expand(HeelNavSearch *search, uint32_t link, uint32_t start_polygon, const Goal *goal) {
    const NavLink *links = search->mesh->links;
    const NavPolygon *polygon = &search->mesh->polygons[links[link].to];
    const NavRecord *record = &search->records[link];
    for (uint32_t next = polygon[0].first_link; next < polygon[1].first_link; next++) {
        if (links[next].to != links[link].from && links[next].to != start_polygon) {
            offer(search, next, link,
                  record->cost + step_cost(links[link].middle, links[next].middle), goal);
        }
    }
}

void heel_nav_search_forget(HeelNavSearch *search) {
    search->heap.count = 0;
    if (++search->stamp == 0) {
        for (uint32_t link = 0; link < search->mesh->link_count + search->mesh->jumps.count;
             link++) {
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
    heel_nav_search_forget(search);
    const NavLink *links = search->mesh->links;
    Goal goal = goal_at(search->mesh, to);
    const NavPolygon *start = &search->mesh->polygons[from.polygon];
    for (uint32_t link = start[0].first_link; link < start[1].first_link; link++) {
        offer(search, link, NO_LINK, step_cost(from.position, links[link].middle), &goal);
    }
    uint64_t cheapest = UINT64_MAX;
    uint32_t last = NO_LINK;
    while (search->heap.count > 0 && search->heap.open[0].estimate <= cheapest) {
        uint32_t link = heap_pop(&search->heap);
        if (links[link].to != to.polygon) {
            expand(search, link, from.polygon, &goal);
            continue;
        }
        const NavRecord *record = &search->records[link];
        uint64_t cost = record->cost + step_cost(links[link].middle, to.position);
        if (cost < cheapest || (cost == cheapest && link < last)) {
            cheapest = cost;
            last = link;
        }
    }
    trace_back(search, last);
}
