#include "batch/spots.h"

#include <stdlib.h>
#include <string.h>

typedef struct Search {
    const HeelMetric *metric; // NULL if none grows as the case gets worse.
    int32_t index;
    uint32_t first_tick;
    int64_t sum_so_far;
    Spot run_start, best;
    int64_t run_weight, best_weight;
} Search;

static void watch(void *context, const HeelTick *tick, const HeelFrame *frame,
                  const HeelTrackTick *player, const HeelTally *tallies) {
    Search *search = context;
    int64_t added = search->metric ? tallies[search->index].sum - search->sum_so_far : 0;
    search->sum_so_far += added;
    Spot here = {true, tick->index, tick->feet};
    if (!player && frame->agent_count > 0) {
        here.position = frame->agents[0].position;
    }
    if (tick->index <= search->first_tick) {
        search->best = here;
    }
    if (tick->index < search->first_tick || added <= 0) {
        search->run_weight = 0;
        return;
    }
    HeelMetricKind kind = search->metric->kind;
    if (search->run_weight == 0 || kind == HEEL_METRIC_MEAN || kind == HEEL_METRIC_MAX) {
        search->run_start = here;
        search->run_weight = 0;
    }
    search->run_weight += kind == HEEL_METRIC_MAX ? search->sum_so_far : added;
    if (search->run_weight > search->best_weight) {
        search->best = search->run_start;
        search->best_weight = search->run_weight;
    }
}

bool spot_find(Corpus *corpus, const Stage *stage, const Result *result, const char *trajectory,
               int32_t metric, uint32_t first_tick, Spot *spot, Error *error) {
    Search search = {.index = metric, .first_tick = first_tick};
    if (metric != NO_METRIC && result->metrics.metrics[metric]->better == HEEL_LOWER_IS_BETTER) {
        search.metric = result->metrics.metrics[metric];
    }
    Watcher watcher = {.trajectory = trajectory, .context = &search, .frame = watch};
    bool ok = watch_case(corpus, stage, result->behaviour, &watcher, error);
    *spot = search.best;
    return ok;
}

bool spots_add_worst(Spots *spots, Corpus *corpus, const Stage *stage, const Ranking *ranking,
                     size_t most, Error *error) {
    for (size_t i = 0; i < most && i < ranking->changed.count; i++) {
        const RankedCase *ranked = &ranking->changed.items[i];
        const Result *result = ranked->verdict->result;
        Spot spot;
        if (ranked->harm <= 0) {
            break;
        }
        if (!spot_find(corpus, stage, result, ranked->change->id, ranked->metric,
                       ranked->change->first_tick, &spot, error)) {
            return false;
        }
        ARRAY_PUSH(spots, (FoundSpot){result->behaviour, copy_text(ranked->change->id), spot});
    }
    return true;
}

void spots_apply(const Spots *spots, Ranking *ranking) {
    for (size_t i = 0; i < ranking->changed.count; i++) {
        RankedCase *ranked = &ranking->changed.items[i];
        for (size_t s = 0; s < spots->count; s++) {
            const FoundSpot *found = &spots->items[s];
            if (found->behaviour == ranked->verdict->result->behaviour &&
                strcmp(found->trajectory, ranked->change->id) == 0) {
                ranked->spot = found->spot;
            }
        }
    }
}

void spots_free(Spots *spots) {
    for (size_t i = 0; i < spots->count; i++) {
        free(spots->items[i].trajectory);
    }
    free(spots->items);
    *spots = (Spots){0};
}
