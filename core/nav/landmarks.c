// Spreads landmarks over each island, every one as far as it can be from those before it, and
// finds each link's cost from them. All islands are done together.
#include "base/memory.h"
#include "nav/heap.h"
#include "nav/mesh.h"

typedef struct Survey {
    HeelNavmesh *mesh;
    NavHeap heap;
    int32_t *remoteness; // Each link's least cost from the landmarks so far.
    uint32_t *remotest;  // A link of each island; NO_LINK for a lone polygon.
} Survey;

static void find_remotest(Survey *survey) {
    const HeelNavmesh *mesh = survey->mesh;
    for (uint32_t island = 0; island < mesh->island_count; island++) {
        survey->remotest[island] = NO_LINK;
    }
    for (uint32_t link = 0; link < mesh->link_count; link++) {
        uint32_t *remotest = &survey->remotest[mesh->polygons[mesh->links[link].to].island];
        if (*remotest == NO_LINK || survey->remoteness[link] > survey->remoteness[*remotest]) {
            *remotest = link;
        }
    }
}

static void reach(Survey *survey, uint32_t landmark, uint32_t link, uint64_t cost) {
    int32_t *known = &survey->mesh->landmark_costs[link].from[landmark];
    if (capped_cost(cost) < *known) {
        *known = (int32_t)cost;
        heap_push(&survey->heap, link, cost);
    }
}

static void measure_from_remotest(Survey *survey, uint32_t landmark) {
    HeelNavmesh *mesh = survey->mesh;
    find_remotest(survey);
    for (uint32_t link = 0; link < mesh->link_count; link++) {
        mesh->landmark_costs[link].from[landmark] = NAV_COST_CAP;
        survey->heap.slots[link] = NOT_IN_HEAP;
    }
    for (uint32_t island = 0; island < mesh->island_count; island++) {
        if (survey->remotest[island] != NO_LINK) {
            reach(survey, landmark, survey->remotest[island], 0);
        }
    }
    while (survey->heap.count > 0) {
        uint64_t cost = survey->heap.open[0].estimate;
        const NavLink *link = &mesh->links[heap_pop(&survey->heap)];
        const NavPolygon *polygon = &mesh->polygons[link->to];
        for (uint32_t next = polygon[0].first_link; next < polygon[1].first_link; next++) {
            reach(survey, landmark, next, cost + step_cost(link->middle, mesh->links[next].middle));
        }
    }
}

static void note_remoteness(Survey *survey, uint32_t landmark) {
    for (uint32_t link = 0; link < survey->mesh->link_count; link++) {
        int32_t cost = survey->mesh->landmark_costs[link].from[landmark];
        if (landmark == 0 || cost < survey->remoteness[link]) {
            survey->remoteness[link] = cost;
        }
    }
}

bool heel_nav_place_landmarks(HeelNavmesh *mesh) {
    const HeelAllocator *allocator = &mesh->allocator;
    Survey survey = {.mesh = mesh};
    mesh->landmark_costs = heel_allocate(allocator, mesh->link_count, sizeof(NavLandmarkCosts));
    survey.heap.open = heel_allocate(allocator, mesh->link_count, sizeof(NavOpen));
    survey.heap.slots = heel_allocate(allocator, mesh->link_count, sizeof(uint32_t));
    survey.remoteness = heel_allocate(allocator, mesh->link_count, sizeof(int32_t));
    survey.remotest = heel_allocate(allocator, mesh->island_count, sizeof(uint32_t));
    bool ok = mesh->landmark_costs && survey.heap.open && survey.heap.slots && survey.remoteness &&
              survey.remotest;
    // The first round starts anywhere, and only serves to find an end of the island.
    for (uint32_t round = 0; ok && round <= NAV_LANDMARKS; round++) {
        uint32_t landmark = round > 0 ? round - 1 : 0;
        measure_from_remotest(&survey, landmark);
        note_remoteness(&survey, landmark);
    }
    heel_release(allocator, survey.heap.open);
    heel_release(allocator, survey.heap.slots);
    heel_release(allocator, survey.remoteness);
    heel_release(allocator, survey.remotest);
    return ok;
}
