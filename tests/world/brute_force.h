// The world's queries with no grid and no hierarchy: the same arithmetic, on every triangle in
// turn.
#ifndef HEEL_TESTS_WORLD_BRUTE_FORCE_H
#define HEEL_TESTS_WORLD_BRUTE_FORCE_H

#include "scenes.h"
#include "world/bvh.h"
#include "world/grid.h"

// The level's triangles in their own order, a few to a block.
typedef struct BruteForce {
    HeelWorldDef def;
    DownBlock *floors;
    TraceBlock *solids, *blockers;
    uint32_t floor_count, solid_count, blocker_count; // In triangles.
    float reach;
} BruteForce;

BruteForce brute_force_create(const Level *level);
void brute_force_free(BruteForce *brute);

uint32_t brute_force_down(const BruteForce *brute, const Probe *probe, HeelHitMode mode,
                          HeelDownHit *hits, uint32_t capacity);
HeelTraceHit brute_force_line(const BruteForce *brute, const Probe *probe);
HeelTraceHit brute_force_sweep(const BruteForce *brute, const Probe *probe);

#endif
