// The time and memory that heel's ray structures take to build, beside Embree's.
#ifndef HEEL_BENCH_BUILDING_H
#define HEEL_BENCH_BUILDING_H

#include "heel/world.h"

typedef struct BuildCost {
    double time;  // Nanoseconds of this thread's CPU time.
    double bytes; // Held once it is built.
} BuildCost;

typedef struct Building {
    BuildCost ours, theirs;
    double ratio; // The median, over the rounds, of their time / ours.
} Building;

// `mesh` is the level with its heightfields as triangles.
Building building_race(const HeelWorldDef *level, const HeelWorldDef *mesh, uint32_t rounds);

#endif
