// Chooses what a flying body steers at: its goal if the way is clear, else the trail that leads
// there, else a detour.
#ifndef HEEL_AI_STEERING_PILOT_H
#define HEEL_AI_STEERING_PILOT_H

#include "ai/steering/detour.h"
#include "ai/steering/steering.h"

typedef struct Pilot {
    Detour detour;
    bool direct;            // It has a clear flight to the goal.
    float nearest;          // That it has come to what it steers at.
    uint32_t stalled_ticks; // Since it last came nearer.
    uint32_t searches;      // Begun during this stall.
} Pilot;

// Call whenever the goal becomes a different one.
void heel_pilot_reset(Pilot *pilot);

// Call once a tick. `trail` may be NULL.
SteeringGoal heel_pilot_aim(Pilot *pilot, const HeelTick *tick, float radius, HeelVec3 position,
                            SteeringGoal goal, CrumbTrail *trail);

static inline float pilot_stalled_seconds(const Pilot *pilot, const HeelTick *tick) {
    return (float)pilot->stalled_ticks / tick->rate;
}

#endif
