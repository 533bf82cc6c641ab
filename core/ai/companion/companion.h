// The companion's state, which the leaves of its tree read and change.
#ifndef HEEL_AI_COMPANION_COMPANION_H
#define HEEL_AI_COMPANION_COMPANION_H

#include "ai/companion/arena.h"
#include "ai/companion/commands.h"
#include "ai/companion/drone.h"
#include "ai/tree/tree.h"

// Something that the player can order, which then needs a rest.
typedef struct Job {
    bool active, cooling;
    uint32_t end_tick; // Of whichever it is.
    HeelVec3 place;
} Job;

// What the leaves keep. It starts each case as {0}.
typedef struct Mind {
    Job turret, fetch;
    HeelVec3 station;
    bool carrying;
    uint32_t reload_tick;

    Errand errand;   // Decided afresh on each tick.
    uint32_t target; // The foe last fired at.
} Mind;

typedef struct Companion {
    const HeelValue *tree;
    const HeelValue *stations;
    float shoot_range, shot_interval, shot_damage;
    float turret_duration, turret_cooldown, turret_damage_ratio;
    float heal_cooldown, pickup_distance, fetch_timeout;

    Drone drone;
    Arena arena;
    Commands commands;
    Tree brain;
    Mind mind;
    Bus bus;
    HeelAgent *agents;
} Companion;

// Their context is the Companion.
extern const TreeLeaf heel_companion_leaves[];

// Ends the jobs and cooldowns whose time is up, whichever leaves the tree goes on to run.
void heel_companion_run_timers(Companion *companion, const HeelTick *tick);

#endif
