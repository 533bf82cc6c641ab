#include "batch/runner.h"

#include "batch/filter.h"
#include "batch/logged.h"
#include "batch/misplaced.h"
#include "batch/relay.h"
#include "batch/setup.h"
#include "io/recorded.h"
#include "platform/guard.h"

#include <stdlib.h>
#include <string.h>

// One behaviour's part of a run.
typedef struct Lane {
    Result result;
    uint64_t sample_limit;
    const TrackLog *log; // For a recorded behaviour.
    float chase_speed;
    size_t outrun_cases;
    float fastest_player;
} Lane;

typedef struct Worker {
    struct Run *run;
    HeelScene scene;
    HeelInstance **instances; // One for each lane, made on first use. NULL until the worker starts.
    size_t task;
    TracedCase traced;
    const HeelTrack *track;
    const HeelCaseRecord *record;
    Text rows;
} Worker;

typedef struct Run {
    const Scenario *scenario;
    const Stage *stage;
    const RunOptions *options;
    ARRAY(Lane) lanes;
    Worker *workers;
    const Portion *portion;
    Relay relay;
    Mutex *mutex; // Guards the lanes' results and all below.
    size_t tasks_done;
    size_t failed_task; // The lowest, so that the message does not depend on the threads.
    Error error;
} Run;

static void see_frame(void *context, const HeelTick *tick, const HeelFrame *frame) {
    Worker *worker = context;
    const Watcher *watcher = worker->run->options->watcher;
    if (watcher) {
        guard_pause();
        watcher->frame(watcher->context, tick, frame, heel_track_player(worker->track, tick->index),
                       worker->record->tallies);
    } else if (worker->run->options->trace) {
        worker->run->options->format_frame(&worker->rows, &worker->traced, tick, frame);
        guard_pause();
        relay_offer(&worker->run->relay, worker->task, &worker->rows);
    }
    guard_progress(tick->index + 1);
}

static HeelStatus replay_guarded(const Worker *worker, const ScenarioBehaviour *behaviour,
                                 const HeelCase *replay, bool is_new, HeelCaseRecord *record) {
    const Run *run = worker->run;
    guard_enter(behaviour->plugin, "in case %s/%s/%s", run->scenario->name, behaviour->name,
                worker->traced.trajectory);
    HeelStatus status = HEEL_OK;
    // The second lap shows whether reset forgets the first.
    for (int laps = is_new && run->options->is_repeat ? 2 : 1; laps > 0; laps--) {
        guard_progress(0);
        status = heel_replay_case(replay, record);
    }
    guard_leave();
    return status;
}

static void keep_case(Run *run, Lane *lane, CaseResult done, float chase_speed,
                      const HeelTrack *track) {
    mutex_lock(run->mutex);
    ARRAY_PUSH(&lane->result.cases, done);
    if (track && chase_speed > 0 && track->running_speed > chase_speed) {
        lane->chase_speed = chase_speed;
        lane->outrun_cases++;
        if (track->running_speed > lane->fastest_player) {
            lane->fastest_player = track->running_speed;
        }
    }
    mutex_unlock(run->mutex);
}

static bool run_case(Worker *worker, size_t lane_index, const char *id, const HeelTrack *track,
                     Error *error) {
    Run *run = worker->run;
    Lane *lane = &run->lanes.items[lane_index];
    const ScenarioBehaviour *behaviour = lane->result.behaviour;
    HeelInstance **instance = &worker->instances[lane_index];
    bool is_new = !*instance;
    if (is_new && !setup_instance(run->scenario, behaviour, instance, error)) {
        return false;
    }
    if (lane->log) {
        recorded_cue(*instance, track_log_find(lane->log, id));
    }
    worker->traced = (TracedCase){run->scenario, behaviour->name, id, track != NULL};
    const Watcher *watcher = run->options->watcher;
    HeelFrameSink sink = {see_frame, worker};
    HeelObserver observer = {watcher ? watcher->note : NULL, watcher ? watcher->context : NULL};
    HeelCase replay = {.instance = *instance,
                       .scene = &worker->scene,
                       .track = track,
                       .scenario_seed = run->scenario->seed,
                       .rate = run->scenario->tick_rate,
                       .sink = &sink,
                       .observer = observer.note ? &observer : NULL};
    HeelCaseRecord record = {0};
    worker->track = track;
    worker->record = &record;
    HeelStatus status = replay_guarded(worker, behaviour, &replay, is_new, &record);
    if (status == HEEL_OUT_OF_MEMORY) {
        out_of_memory();
    }
    if (status != HEEL_OK) {
        return FAIL_AT(error, run->scenario->path, 0,
                       "%s/%s: on tick %u the behaviour gave a position that is not finite or is "
                       "over 100 km from the origin",
                       behaviour->name, id, record.ticks);
    }
    for (uint32_t i = 0; i < lane->result.metrics.count; i++) {
        if (lane->result.metrics.unknown >> i & 1) {
            record.tallies[i] = (HeelTally){0};
        }
    }
    keep_case(run, lane, case_keep(id, &record), heel_instance_chase_speed(*instance), track);
    return true;
}

static void count_case(Run *run, Lane *lane, const char *id, uint64_t fingerprint) {
    fingerprint += lane->log ? logged_run_fingerprint(track_log_find(lane->log, id)) : 0;
    mutex_lock(run->mutex);
    lane->result.census.cases++;
    lane->result.census.recordings += fingerprint;
    mutex_unlock(run->mutex);
}

// A NULL trajectory stands for the behaviours that need none.
static bool run_trajectory(Worker *worker, const HeelTrajectory *trajectory, Error *error) {
    Run *run = worker->run;
    const char *id = trajectory ? trajectory->id : TRACKLESS_ID;
    if (run->options->watcher && strcmp(id, run->options->watcher->trajectory) != 0) {
        return true;
    }
    uint64_t rank = trajectory_rank(id);
    Shard shard = run->options->shard;
    bool is_ours = shard_holds(shard, run->scenario->name, id);
    uint64_t fingerprint = shard.count > 0 && trajectory ? trajectory_fingerprint(trajectory) : 0;
    HeelTrack track;
    bool has_track = false;
    bool ok = true;
    for (size_t i = 0; ok && i < run->lanes.count; i++) {
        Lane *lane = &run->lanes.items[i];
        const ScenarioBehaviour *behaviour = lane->result.behaviour;
        if (behaviour->needs_recordings != (trajectory != NULL) || rank > lane->sample_limit ||
            (lane->log && !track_log_find(lane->log, id)) ||
            !filter_admits(&run->options->filters, run->scenario->name, behaviour->name, id)) {
            continue;
        }
        if (shard.count > 0) {
            count_case(run, lane, id, fingerprint);
        }
        if (!is_ours) {
            continue;
        }
        if (trajectory && !has_track) {
            ok = has_track = setup_track(run->scenario, trajectory, &worker->scene, &track, error);
        }
        ok = ok && run_case(worker, i, id, has_track ? &track : NULL, error);
    }
    if (has_track) {
        heel_track_destroy(&track);
    }
    return ok;
}

static Worker *start_task(Run *run, uint32_t worker_index, size_t task) {
    Worker *worker = &run->workers[worker_index];
    if (!worker->instances) {
        worker->run = run;
        worker->scene = stage_scene(run->stage);
        worker->instances = allocate(run->lanes.count, sizeof(HeelInstance *));
    }
    worker->task = task;
    return worker;
}

static void end_task(Run *run, size_t task, const Error *failure) {
    mutex_lock(run->mutex);
    if (failure && task < run->failed_task) {
        run->failed_task = task;
        run->error = *failure;
    }
    const Portion *portion = run->portion;
    double share = (double)run->tasks_done++ / (double)portion->trajectories.count;
    if (run->options->progress) {
        run->options->progress(run->scenario->name,
                               portion->start + share * (portion->end - portion->start));
    }
    mutex_unlock(run->mutex);
}

static void run_task(void *context, uint32_t worker_index, size_t task) {
    Run *run = context;
    Worker *worker = start_task(run, worker_index, task);
    mutex_lock(run->mutex);
    bool abandoned = run->failed_task < task;
    mutex_unlock(run->mutex);

    size_t index = run->options->is_repeat ? run->portion->trajectories.count - 1 - task : task;
    Error error;
    bool ok = abandoned || run_trajectory(worker, run->portion->trajectories.items[index], &error);
    int failure = run->options->trace ? relay_finish(&run->relay, task, &worker->rows) : 0;
    if (failure && ok) {
        ok = FAIL_SYSTEM(&error, run->options->trace_name, "cannot write the trace: %s",
                         strerror(failure));
    }
    end_task(run, task, ok ? NULL : &error);
}

static bool run_portion(void *context, const Portion *portion, Error *error) {
    Run *run = context;
    run->portion = portion;
    run->tasks_done = 0;
    run->relay.turn = 0;
    run->failed_task = SIZE_MAX;
    parallel_for(portion->trajectories.count, run->options->jobs, run_task, run);
    run->portion = NULL;
    if (run->failed_task != SIZE_MAX) {
        *error = run->error;
        return false;
    }
    return true;
}

static bool add_lane(Run *run, Corpus *corpus, const ScenarioBehaviour *behaviour, Error *error) {
    if (!filter_admits(&run->options->filters, run->scenario->name, behaviour->name, NULL)) {
        return true;
    }
    const Stage *stage = run->stage;
    Lane lane = {.result = {
                     .scenario = run->scenario,
                     .behaviour = behaviour,
                     .metrics = heel_metrics_of(behaviour->type->scored_as),
                     .inputs = {stage->level_hash, stage->navmesh_hash, behaviour->settings_hash},
                     .baked = stage->baked,
                     .shard = run->options->shard,
                 }};
    if (!run->options->watcher) {
        notice_misplaced_waypoints(run->scenario, behaviour, stage);
    }
    uint32_t sample = behaviour->needs_recordings ? behaviour->sample : 0;
    bool ok = corpus_sample_limit(corpus, sample, &lane.sample_limit, error);
    if (ok && behaviour->tracks) {
        ok = corpus_log(corpus, behaviour->tracks, &lane.log, error) &&
             logged_blind_spots(run->scenario, behaviour, lane.log, &lane.result.metrics.unknown,
                                error);
    }
    ARRAY_PUSH(&run->lanes, lane);
    return ok;
}

static bool run_lanes(Run *run, Corpus *corpus, Error *error) {
    bool needs_recordings = false;
    for (size_t i = 0; i < run->lanes.count; i++) {
        needs_recordings |= run->lanes.items[i].result.behaviour->needs_recordings;
    }
    const HeelTrajectory *none = NULL;
    const Portion trackless = {.trajectories = {.items = &none, .count = 1}};
    bool ok = run_portion(run, &trackless, error) &&
              (!needs_recordings || corpus_walk(corpus, run_portion, run, error));
    if (run->options->progress) {
        run->options->progress(run->scenario->name, 1);
    }
    return ok;
}

// Only when it happens in most cases: a sprint now and then is what a follower is tested with.
static void notice_if_outrun(const Lane *lane) {
    const Result *result = &lane->result;
    if (2 * lane->outrun_cases > result->cases.count) {
        notice("%s/%s: the player outruns the agents in %zu of %zu cases, at up to %.0f cm/s "
               "against their speed of %.0f",
               result->scenario->name, result->behaviour->name, lane->outrun_cases,
               result->cases.count, (double)lane->fastest_player, (double)lane->chase_speed);
    }
}

static void free_workers(Run *run) {
    for (uint32_t w = 0; w < run->options->jobs; w++) {
        Worker *worker = &run->workers[w];
        if (!worker->instances) {
            continue;
        }
        for (size_t i = 0; i < run->lanes.count; i++) {
            destroy_instance(run->scenario, run->lanes.items[i].result.behaviour,
                             worker->instances[i]);
        }
        free(worker->instances);
        heel_nav_search_destroy(worker->scene.search);
        text_free(&worker->rows);
    }
    free(run->workers);
}

bool run_behaviours(Corpus *corpus, const Stage *stage, const ScenarioBehaviour *behaviours,
                    size_t behaviour_count, const RunOptions *options, Results *results,
                    Error *error) {
    Run run = {.scenario = corpus->scenario,
               .stage = stage,
               .options = options,
               .workers = allocate(options->jobs, sizeof(Worker)),
               .relay = {.file = options->trace, .mutex = mutex_create()},
               .mutex = mutex_create()};
    bool ok = true;
    for (size_t i = 0; ok && i < behaviour_count; i++) {
        ok = add_lane(&run, corpus, &behaviours[i], error);
    }
    ok = ok && run_lanes(&run, corpus, error);
    for (size_t i = 0; i < run.lanes.count; i++) {
        Lane *lane = &run.lanes.items[i];
        if (ok && !options->watcher && !options->is_repeat) {
            notice_if_outrun(lane);
        }
        if (lane->result.cases.count > 0 || lane->result.census.cases > 0) {
            result_finish(&lane->result);
            ARRAY_PUSH(results, lane->result);
        }
    }
    free_workers(&run);
    free(run.lanes.items);
    mutex_destroy(run.relay.mutex);
    mutex_destroy(run.mutex);
    return ok;
}

bool watch_case(Corpus *corpus, const Stage *stage, const ScenarioBehaviour *behaviour,
                const Watcher *watcher, Error *error) {
    Results results = {0};
    RunOptions options = {.jobs = 1, .watcher = watcher};
    bool ok = run_behaviours(corpus, stage, behaviour, 1, &options, &results, error);
    results_free(&results);
    return ok;
}
