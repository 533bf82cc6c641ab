// The drone's flight: towards one goal on each tick, by swept moves alone.
#ifndef HEEL_AI_COMPANION_DRONE_H
#define HEEL_AI_COMPANION_DRONE_H

#include "ai/companion/escort.h"
#include "ai/steering/pilot.h"

typedef struct DroneRule {
    SteeringRule steering;
    EscortRule escort;
    float warp_after;
} DroneRule;

typedef enum Errand {
    ERRAND_NONE, // It brakes and hovers.
    ERRAND_FOLLOW,
    ERRAND_STATION,
    ERRAND_DELIVER,
    ERRAND_TURRET,
} Errand;

typedef struct Drone {
    DroneRule rule;
    Escort escort;
    Pilot pilot;
    bool placed;
    bool resting; // At its goal, and still.
    Errand errand;
    HeelVec3 position, velocity;
    float yaw;
} Drone;

extern const HeelSetting heel_drone_settings[];

void heel_drone_reset(Drone *drone);

// Call first on each tick. False until the player has been somewhere with room for the drone.
bool heel_drone_watch(Drone *drone, const HeelTick *tick);

// Flies for one tick. `place` is the goal of the errands that do not lead to the player.
HeelAgent heel_drone_fly(Drone *drone, const HeelTick *tick, Errand errand, HeelVec3 place);

#endif
