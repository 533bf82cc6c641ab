// Takes queries from a scenario's recordings.
#ifndef HEEL_BENCH_COLLECT_H
#define HEEL_BENCH_COLLECT_H

#include "io/stage.h"
#include "workloads/queries.h"

// Takes the first MOST_TICKS ticks. On failure, too, the queries must be freed.
bool queries_collect(const Scenario *scenario, const Stage *stage, Queries *queries, Error *error);
void queries_free(Queries *queries);

#endif
