// A trajectory resampled to ticks, with what the metrics need to know about the player at each.
// All the cases of one trajectory share it.
#ifndef HEEL_REPLAY_TRACK_H
#define HEEL_REPLAY_TRACK_H

#include "heel/frame.h"
#include "replay/trajectory.h"

#define HEEL_NO_ISLAND UINT32_MAX
#define HEEL_MAX_TICKS 8000000 // Three days at 30 ticks a second.

// How far ahead metrics look, whatever a behaviour's horizon is.
#define HEEL_FUTURE_SECONDS 0.5f

typedef struct HeelTrackTick {
    HeelVec3 feet;
    HeelVec3 velocity;
    float yaw, pitch;
    float half_height;
    uint32_t first_event, event_count; // Into the track's `events`.
    HeelVec3 ground;                   // The player ground.
    bool grounded;                     // A surface lies within 30 of the feet.
    uint32_t island;                   // The player's, or HEEL_NO_ISLAND.
    bool has_future;                   // The tick is scored for projection; the rest needs this.
    bool judged;
    bool future_in_sight;
    HeelVec3 future_feet, future_ground;
} HeelTrackTick;

typedef struct HeelTrack {
    const char *id;
    uint64_t hash; // Of the resampled feet, angles, events and extras: a case's input hash.
    float rate;
    float half_height;
    bool has_yaw, has_pitch;
    HeelTrackTick *ticks;
    uint32_t tick_count;
    const char **events;
    float running_speed; // The median plan speed of the ticks on which the player moves.
    uint32_t grounded_ticks, wall_crossings; // How well it fits the level.
    HeelAllocator allocator;
} HeelTrack;

// Whether a surface lies within 30 above or below.
bool heel_surface_near(const HeelWorld *world, HeelVec3 point);

// The track borrows the trajectory's id and event names. HEEL_INVALID means too many ticks.
HeelStatus heel_track_create(const HeelTrajectory *trajectory, const HeelScene *scene, float rate,
                             float half_height, HeelTrack *track);
void heel_track_destroy(HeelTrack *track);

// The player on tick `index`, or on the last if that lies past the end. NULL without a track.
static inline const HeelTrackTick *heel_track_player(const HeelTrack *track, uint32_t index) {
    return track ? &track->ticks[index < track->tick_count ? index : track->tick_count - 1] : NULL;
}

// What a behaviour is told on tick `index`, which may lie past the end: the player then stands
// still. The caller adds queries, work and observer.
HeelTick heel_track_tick(const HeelTrack *track, uint32_t index);

#endif
