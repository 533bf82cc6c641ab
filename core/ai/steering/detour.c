#include "ai/steering/detour.h"

#include <string.h>

enum { NODES_A_SECOND = 6000, NEIGHBOURS = 6 };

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

// The older node wins a tie.
static bool is_cheaper(const Detour *detour, uint16_t a, uint16_t b) {
    float difference = detour->nodes[a].cost - detour->nodes[b].cost;
    return difference < 0 || (difference == 0 && a < b);
}

static void add_node(Detour *detour, HeelVec3 cell, uint16_t parent, uint16_t steps) {
    float cost = (float)steps * detour->spacing +
                 greed * vec3_distance(place_of(detour, cell), detour->goal);
    detour->nodes[detour->node_count] = (DetourNode){cell, cost, parent, steps};
    uint16_t index = (uint16_t)detour->node_count++;
    uint32_t hole = detour->open_count++;
    for (; hole > 0 && is_cheaper(detour, index, detour->open[(hole - 1) / 2]);
         hole = (hole - 1) / 2) {
        detour->open[hole] = detour->open[(hole - 1) / 2];
    }
    detour->open[hole] = index;
    *slot_of(detour, cell) = (uint16_t)detour->node_count;
}

void heel_detour_begin(Detour *detour, HeelVec3 origin, HeelVec3 goal, float spacing,
                       uint32_t most_nodes) {
    detour->status = DETOUR_SEARCHING;
    detour->origin = origin;
    detour->goal = goal;
    detour->spacing = spacing;
    detour->most_nodes = most_nodes;
    detour->node_count = detour->open_count = 0;
    memset(detour->slots, 0, sizeof detour->slots);
    add_node(detour, vec3(0, 0, 0), 0, 0);
}

static uint16_t take_cheapest(Detour *detour) {
    uint16_t *open = detour->open;
    uint16_t cheapest = open[0];
    uint16_t last = open[--detour->open_count];
    uint32_t hole = 0;
    for (uint32_t child = 1; child < detour->open_count; child = 2 * hole + 1) {
        child += child + 1 < detour->open_count && is_cheaper(detour, open[child + 1], open[child]);
        if (is_cheaper(detour, last, open[child])) {
            break;
        }
        open[hole] = open[child];
        hole = child;
    }
    open[hole] = last;
    return cheapest;
}

static void expand(Detour *detour, const HeelTick *tick, float radius, uint16_t index) {
    static const HeelVec3 steps[NEIGHBOURS] = {{0, 0, 1}, {1, 0, 0},  {-1, 0, 0},
                                               {0, 1, 0}, {0, -1, 0}, {0, 0, -1}};
    const DetourNode *node = &detour->nodes[index];
    for (uint32_t i = 0; i < NEIGHBOURS && detour->node_count < detour->most_nodes; i++) {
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
        if (node->steps + 1 < CRUMB_CAPACITY) {
            expand(detour, tick, radius, index);
        }
    }
    detour->status = detour->open_count > 0 ? DETOUR_SEARCHING : DETOUR_NONE;
}
