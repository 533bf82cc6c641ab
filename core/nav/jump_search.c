// Chooses the jumps of a path: A* over the middles of links and the far ends of jumps, which are
// numbered after the links. Jumps are short cuts that the landmarks know nothing of, so only the
// straight distance steers it. As for a corridor, the lowest of equal ways in wins.
#include "nav/search.h"

typedef struct Arrival {
    uint32_t polygon;
    HeelVec3 position;
} Arrival;

static Arrival arrival_by(const HeelNavmesh *mesh, uint32_t way) {
    if (way < mesh->link_count) {
        return (Arrival){mesh->links[way].to, mesh->links[way].middle};
    }
    const HeelNavPoint *end = &mesh->jumps.items[way - mesh->link_count].to;
    return (Arrival){end->polygon, end->position};
}

static void offer(HeelNavSearch *search, uint32_t way, uint32_t previous, uint64_t cost,
                  HeelVec3 goal) {
    if (search_improves(search, way, previous, cost)) {
        HeelVec3 position = arrival_by(search->mesh, way).position;
        heap_push(&search->heap, way, cost + least_step_cost(position, goal));
    }
}

static void expand(HeelNavSearch *search, Arrival at, uint32_t way, uint64_t cost,
                   HeelNavPoint to) {
    const HeelNavmesh *mesh = search->mesh;
    const NavPolygon *polygon = &mesh->polygons[at.polygon];
    for (uint32_t link = polygon[0].first_link; link < polygon[1].first_link; link++) {
        offer(search, link, way, cost + step_cost(at.position, mesh->links[link].middle),
              to.position);
    }
    for (uint32_t i = mesh->jumps.starts[at.polygon]; i < mesh->jumps.starts[at.polygon + 1]; i++) {
        const NavJump *jump = &mesh->jumps.items[i];
        if (heel_navmesh_reaches(mesh, jump->to.island, to.island)) {
            offer(search, mesh->link_count + i, way,
                  cost + step_cost(at.position, jump->from.position) +
                      step_cost(jump->from.position, jump->to.position),
                  to.position);
        }
    }
}

uint32_t heel_nav_choose_jumps(HeelNavSearch *search, HeelNavPoint from, HeelNavPoint to) {
    const HeelNavmesh *mesh = search->mesh;
    heel_nav_search_forget(search);
    expand(search, (Arrival){from.polygon, from.position}, NO_LINK, 0, to);
    uint64_t cheapest = UINT64_MAX;
    uint32_t last = NO_LINK;
    while (search->heap.count > 0 && search->heap.open[0].estimate <= cheapest) {
        uint32_t way = heap_pop(&search->heap);
        Arrival at = arrival_by(mesh, way);
        uint64_t so_far = search->records[way].cost;
        if (at.polygon != to.polygon) {
            expand(search, at, way, so_far, to);
            continue;
        }
        uint64_t cost = so_far + step_cost(at.position, to.position);
        if (cost < cheapest || (cost == cheapest && way < last)) {
            cheapest = cost;
            last = way;
        }
    }
    uint32_t count = 0;
    for (uint32_t way = last; way != NO_LINK; way = search->records[way].previous) {
        if (way >= mesh->link_count) {
            search->jumps[count++] = way - mesh->link_count;
        }
    }
    return count;
}
