#include "workloads/collect.h"

#include "heel/random.h"
#include "io/recording.h"
#include "math/trig.h"
#include "math/vec3.h"
#include "replay/track.h"

#include <stdlib.h>

// How long one enemy's place round the player is used.
enum { TICKS_PER_ENEMY = 30 };

static void add_track(Queries *queries, const HeelTrack *track) {
    HeelRandom random = {track->hash};
    HeelVec3 offset = {0};
    for (uint32_t i = 0; i < track->tick_count && queries->count < MOST_TICKS; i++) {
        if (i % TICKS_PER_ENEMY == 0) {
            HeelVec3 direction = heel_direction(heel_random_range(&random, 0, 360));
            offset = vec3_scale(direction, heel_random_range(&random, 300, 800));
        }
        const HeelTrackTick *tick = &track->ticks[i];
        HeelVec3 predicted = vec3_add_scaled(tick->feet, tick->velocity, HEEL_FUTURE_SECONDS);
        uint32_t index = queries->count++;
        queries->ticks[index] = heel_track_tick(track, i);
        queries->ticks[index].events = NULL; // They go with the track.
        queries->ticks[index].event_count = 0;
        queries->ray_origins[index] = vec3_raise(predicted, RAY_LENGTH / 2);
        queries->nav_points[index] = vec3_at_height(predicted, tick->ground.z);
        queries->locations[index] = vec3_raise(tick->feet, track->half_height);
        queries->surrounds[index] = vec3_raise(vec3_add(tick->ground, offset), track->half_height);
    }
}

static bool add_file(Queries *queries, const char *path, const Scenario *scenario,
                     const Stage *stage, Error *error) {
    Recording recording;
    if (!recording_read(path, &scenario->recordings, false, &recording, error)) {
        return false;
    }
    HeelScene scene = {.world = stage->world, .navmesh = stage->navmesh};
    bool ok = true;
    for (size_t i = 0; ok && i < recording.trajectories.count && queries->count < MOST_TICKS; i++) {
        const HeelTrajectory *trajectory = &recording.trajectories.items[i];
        HeelTrack track;
        HeelStatus status = heel_track_create(trajectory, &scene, scenario->tick_rate,
                                              scenario->half_height, &track);
        if (status == HEEL_OUT_OF_MEMORY) {
            out_of_memory();
        }
        ok = status == HEEL_OK ||
             FAIL_AT(error, path, 0, "\"%s\" has too many ticks", trajectory->id);
        if (ok) {
            add_track(queries, &track);
            heel_track_destroy(&track);
        }
    }
    recording_free(&recording);
    return ok;
}

bool queries_collect(const Scenario *scenario, const Stage *stage, Queries *queries, Error *error) {
    *queries = (Queries){
        .ray_origins = allocate(MOST_TICKS, sizeof(HeelVec3)),
        .nav_points = allocate(MOST_TICKS, sizeof(HeelVec3)),
        .locations = allocate(MOST_TICKS, sizeof(HeelVec3)),
        .surrounds = allocate(MOST_TICKS, sizeof(HeelVec3)),
        .ticks = allocate(MOST_TICKS, sizeof(HeelTick)),
    };
    RecordingFiles files = {0};
    bool ok = recording_files_find(scenario, &files, error);
    for (size_t i = 0; ok && i < files.paths.count && queries->count < MOST_TICKS; i++) {
        ok = add_file(queries, files.paths.items[i], scenario, stage, error);
    }
    strings_free(&files.paths);
    return ok && (queries->count > 0 || FAIL_AT(error, scenario->path, 0,
                                                "there are no recordings to take queries from"));
}

void queries_free(Queries *queries) {
    free(queries->ray_origins);
    free(queries->nav_points);
    free(queries->locations);
    free(queries->surrounds);
    free(queries->ticks);
}
