#include "ai/steering/detour.h"

#include <string.h>

enum { NODES_A_SECOND = 2400, NEIGHBOURS = 6 };

// Above 1, the search prefers a quick answer to a short way.
static const float greed = 2;

static HeelVec3 place_of(const Detour *detour, HeelVec3 cell) {
    return vec3_add_scaled(detour->origin, cell, detour->spacing);
}

// The slot that holds the cell, or the empty one where it belongs.
static uint16_t *slot_of(Detour *detour, HeelVec3 cell) {
    uint32_t slot = (uint32_t)(int32_t)cell.x * 73856093u + (uint32_t)(int32_t)cell.y * 19349663u +
                    (uint32_t)(int32_t)cell.z * 83492791u;
    for (;; slot++) {
        uint16_t *entry = &detour->slots[slot % DETOUR_SLOTS];
        if (!*entry || vec3_equal(detour->nodes[*entry - 1].cell, cell)) {
            return entry;
        }
    }
}

static void add_node(Detour *detour, HeelVec3 cell, uint16_t parent, uint16_t steps) {
    float cost = (float)steps * detour->spacing +
                 greed * vec3_distance(place_of(detour, cell), detour->goal);
    detour->nodes[detour->node_count] = (DetourNode){cell, cost, parent, steps};
    detour->open[detour->open_count++] = (uint16_t)detour->node_count++;
    *slot_of(detour, cell) = (uint16_t)detour->node_count;
}

void heel_detour_begin(Detour *detour, HeelVec3 origin, HeelVec3 goal, float spacing) {
    detour->status = DETOUR_SEARCHING;
    detour->origin = origin;
    detour->goal = goal;
    detour->spacing = spacing;
    detour->node_count = detour->open_count = 0;
    memset(detour->slots, 0, sizeof detour->slots);
    add_node(detour, vec3(0, 0, 0), 0, 0);
}

// The first in the open list wins a tie.
static uint16_t take_cheapest(Detour *detour) {
    uint32_t best = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < detour->open_count; i++) {
        if (detour->nodes[detour->open[i]].cost < least) {
            least = detour->nodes[detour->open[i]].cost;
            best = i;
        }
    }
    uint16_t index = detour->open[best];
    detour->open[best] = detour->open[--detour->open_count];
    return index;
}

static void expand(Detour *detour, const HeelTick *tick, float radius, uint16_t index) {
    static const HeelVec3 steps[NEIGHBOURS] = {{0, 0, 1}, {1, 0, 0},  {-1, 0, 0},
                                               {0, 1, 0}, {0, -1, 0}, {0, 0, -1}};
    const DetourNode *node = &detour->nodes[index];
    for (uint32_t i = 0; i < NEIGHBOURS && detour->node_count < DETOUR_NODES; i++) {
        HeelVec3 cell = vec3_add(node->cell, steps[i]);
        if (!*slot_of(detour, cell) &&
            heel_body_passes(tick, radius, place_of(detour, node->cell), place_of(detour, cell))) {
            add_node(detour, cell, index, (uint16_t)(node->steps + 1));
        }
    }
}

static void lay_way(Detour *detour, const DetourNode *node) {
    CrumbTrail *way = &detour->way;
    way->count = node->steps;
    way->next = 0;
    way->aim = detour->origin;
    for (; node->steps > 0; node = &detour->nodes[node->parent]) {
        way->crumbs[node->steps - 1] = place_of(detour, node->cell);
    }
    trail_drop(way, detour->goal);
    detour->status = DETOUR_FOUND;
}

void heel_detour_search(Detour *detour, const HeelTick *tick, float radius) {
    uint32_t budget = (uint32_t)min_float(NODES_A_SECOND / tick->rate, DETOUR_NODES) + 1;
    for (; budget > 0 && detour->open_count > 0; budget--) {
        uint16_t index = take_cheapest(detour);
        const DetourNode *node = &detour->nodes[index];
        if (heel_body_passes(tick, radius, place_of(detour, node->cell), detour->goal)) {
            lay_way(detour, node);
            return;
        }
        expand(detour, tick, radius, index);
    }
    detour->status = detour->open_count > 0 ? DETOUR_SEARCHING : DETOUR_NONE;
}
