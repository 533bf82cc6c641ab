// One player's recorded movement, as read: in heel's space, on the recording's own clock.
#ifndef HEEL_REPLAY_TRAJECTORY_H
#define HEEL_REPLAY_TRAJECTORY_H

#include "heel/base.h"

typedef struct HeelSample {
    double time; // Seconds since the trajectory's first sample; strictly increasing.
    HeelVec3 feet;
    float yaw;
} HeelSample;

typedef struct HeelEvent {
    double time; // On the samples' clock; never decreasing.
    const char *name;
} HeelEvent;

typedef struct HeelTrajectory {
    const char *id;
    const HeelSample *samples;
    uint32_t sample_count; // At least 1.
    bool has_yaw;
    const HeelEvent *events;
    uint32_t event_count;
} HeelTrajectory;

#endif
