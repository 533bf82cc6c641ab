// A way round an obstacle, for a body that steering has trapped: a best-first search of a lattice
// that is laid round the body and tested with sweeps, a little on each tick.
#ifndef HEEL_AI_STEERING_DETOUR_H
#define HEEL_AI_STEERING_DETOUR_H

#include "ai/steering/trail.h"

enum { DETOUR_NODES = 8192, DETOUR_SLOTS = 2 * DETOUR_NODES };

typedef enum DetourStatus { DETOUR_NONE, DETOUR_SEARCHING, DETOUR_FOUND } DetourStatus;

typedef struct DetourNode {
    HeelVec3 cell; // Whole numbers of steps from the origin.
    float cost;
    uint16_t parent, steps;
} DetourNode;

typedef struct Detour {
    DetourStatus status;
    HeelVec3 origin, goal;
    float spacing;
    DetourNode nodes[DETOUR_NODES];
    uint16_t open[DETOUR_NODES];  // A binary heap.
    uint16_t slots[DETOUR_SLOTS]; // A hash table of node indices plus one.
    uint32_t node_count, open_count, most_nodes;
    CrumbTrail way; // Once found.
} Detour;

// `most_nodes` is at most DETOUR_NODES.
void heel_detour_begin(Detour *detour, HeelVec3 origin, HeelVec3 goal, float spacing,
                       uint32_t most_nodes);

// One tick's share of the search. It ends at a node with a clear flight to the goal.
void heel_detour_search(Detour *detour, const HeelTick *tick, float radius);

#endif
