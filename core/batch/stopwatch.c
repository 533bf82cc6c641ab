#include "batch/stopwatch.h"

#include "ai/projection/predictor.h"
#include "batch/setup.h"
#include "platform/guard.h"
#include "platform/system.h"
#include "replay/instance.h"

#include <stdlib.h>
#include <string.h>

// A query is so short that telling the guard of each would show in its time.
enum { TICKS_BETWEEN_PROGRESS = 16 };

typedef struct Bench {
    Stopwatch *stopwatch;
    const Scenario *scenario;
    HeelScene scene;
    HeelQueries queries;
    HeelInstance **instances; // One for each timing.
    HeelStart start;
    HeelTick ticks[MAX_TIMED_TICKS];
    uint32_t tick_count;
} Bench;

static Timing time_method(const Bench *bench, const HeelInstance *instance) {
    Predictor predictor = {.horizon = heel_instance_number(instance, "horizon", 0),
                           .projector = *heel_instance_projector(instance)};
    uint64_t start = clock_nanoseconds();
    for (uint32_t i = 0; i < bench->tick_count; i++) {
        if (i % TICKS_BETWEEN_PROGRESS == 0) {
            guard_progress(i);
        }
        heel_predict(&predictor, &bench->ticks[i], 0, (HeelVec3){0});
    }
    return (Timing){.nanoseconds = clock_nanoseconds() - start};
}

static Timing time_steps(Bench *bench, HeelInstance *instance) {
    Timing lap = {0};
    bench->scene.work = (HeelWork){0};
    uint64_t start = clock_nanoseconds();
    for (uint32_t i = 0; i < bench->tick_count; i++) {
        guard_progress(i);
        const HeelFrame *frame = heel_instance_step(instance, &bench->ticks[i]);
        for (uint32_t agent = 0; agent < frame->agent_count; agent++) {
            lap.predictions += (frame->agents[agent].flags & HEEL_AGENT_PREDICTED) != 0;
        }
    }
    lap.nanoseconds = clock_nanoseconds() - start;
    lap.work = bench->scene.work;
    return lap;
}

static void time_behaviour(Bench *bench, HeelInstance *instance, Timing *timing) {
    Timing fastest = {0};
    for (uint32_t round = 0; round < bench->stopwatch->rounds; round++) {
        heel_instance_reset(instance, &bench->start);
        Timing lap = bench->stopwatch->mode == STOPWATCH_METHOD ? time_method(bench, instance)
                                                                : time_steps(bench, instance);
        if (round == 0 || lap.nanoseconds < fastest.nanoseconds) {
            fastest = lap;
        }
    }
    timing->trajectories++;
    timing->ticks += bench->tick_count;
    timing->nanoseconds += fastest.nanoseconds;
    timing->predictions += fastest.predictions;
    for (int kind = 0; kind < HEEL_WORK_KINDS; kind++) {
        timing->work.counts[kind] += fastest.work.counts[kind];
    }
}

static bool time_trajectory(Bench *bench, const HeelTrajectory *trajectory, Error *error) {
    HeelTrack track;
    if (!setup_track(bench->scenario, trajectory, &bench->scene, &track, error)) {
        return false;
    }
    bench->start = (HeelStart){.size = sizeof(HeelStart),
                               .seed = bench->scenario->seed ^ trajectory_rank(trajectory->id)};
    bench->tick_count = track.tick_count < MAX_TIMED_TICKS ? track.tick_count : MAX_TIMED_TICKS;
    for (uint32_t i = 0; i < bench->tick_count; i++) {
        bench->ticks[i] = heel_track_tick(&track, i);
        bench->ticks[i].queries = &bench->queries;
        bench->ticks[i].work = &bench->scene.work;
    }
    for (size_t i = 0; i < bench->stopwatch->timings.count; i++) {
        Timing *timing = &bench->stopwatch->timings.items[i];
        guard_enter(timing->behaviour->plugin, "while timing case %s/%s/%s", bench->scenario->name,
                    timing->behaviour->name, trajectory->id);
        time_behaviour(bench, bench->instances[i], timing);
        guard_leave();
    }
    heel_track_destroy(&track);
    return true;
}

static bool time_portion(void *context, const Portion *portion, Error *error) {
    Bench *bench = context;
    const Strings *ids = &bench->stopwatch->ids;
    for (size_t t = 0; t < portion->trajectories.count; t++) {
        const HeelTrajectory *trajectory = portion->trajectories.items[t];
        for (size_t i = 0; i < ids->count; i++) {
            if (strcmp(ids->items[i], trajectory->id) == 0 &&
                !time_trajectory(bench, trajectory, error)) {
                return false;
            }
        }
    }
    return true;
}

bool stopwatch_run(Stopwatch *stopwatch, Corpus *corpus, const Stage *stage, Error *error) {
    size_t count = stopwatch->timings.count;
    if (count == 0) {
        return true;
    }
    Bench bench = {.stopwatch = stopwatch,
                   .scenario = corpus->scenario,
                   .scene = stage_scene(stage),
                   .queries = {.size = sizeof(HeelQueries)},
                   .instances = allocate(count, sizeof(HeelInstance *))};
    heel_scene_queries(&bench.scene, &bench.queries);
    size_t made = 0;
    while (made < count && setup_instance(bench.scenario, stopwatch->timings.items[made].behaviour,
                                          &bench.instances[made], error)) {
        made++;
    }
    bool ok = made == count && corpus_walk(corpus, time_portion, &bench, error);
    for (size_t i = 0; i < made; i++) {
        destroy_instance(bench.scenario, stopwatch->timings.items[i].behaviour, bench.instances[i]);
    }
    free(bench.instances);
    heel_nav_search_destroy(bench.scene.search);
    return ok;
}

double nanoseconds_per_tick(const Timing *timing) {
    return timing->ticks > 0 ? (double)timing->nanoseconds / (double)timing->ticks : 0;
}

Strings stopwatch_spread_ids(const Result *result, size_t most) {
    Strings ids = {0};
    size_t count = result->cases.count < most ? result->cases.count : most;
    for (size_t i = 0; i < count; i++) {
        ARRAY_PUSH(&ids, copy_text(result->cases.items[i * result->cases.count / count].id));
    }
    return ids;
}

void stopwatch_free(Stopwatch *stopwatch) {
    strings_free(&stopwatch->ids);
    free(stopwatch->timings.items);
}
