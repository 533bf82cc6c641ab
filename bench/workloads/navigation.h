// The loops that heel and its peers share, each through its own queries.
#ifndef HEEL_BENCH_NAVIGATION_H
#define HEEL_BENCH_NAVIGATION_H

#include "workloads/answers.h"
#include "workloads/queries.h"

typedef HeelPathStatus PathFinder(void *context, HeelNavPoint from, HeelNavPoint to,
                                  HeelPath *path);

void run_journeys(PathFinder *find, void *context, const Journeys *journeys, Answers *answers);

// `simple`, `complex` and `eqs` on each tick, with their default settings. The first two give the
// tick's two hits, and the last its place.
void run_methods(const HeelQueries *table, const Queries *queries, Answers *answers);

#endif
