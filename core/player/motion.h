// The scripted player's physics. It walks on the navmesh and leaves it only for a leap, which is
// rehearsed first: one that would not end on the navmesh is never begun.
#ifndef HEEL_PLAYER_MOTION_H
#define HEEL_PLAYER_MOTION_H

#include "player/course.h"

#define GRAVITY 980.0f
#define JUMP_SPEED 450.0f

typedef struct Mover {
    const Course *course;
    float step_seconds;
    HeelVec3 feet, velocity;
    HeelNavPoint nav; // During a leap, where it began.
    bool leaping;
    float seconds_to_recover; // From the last landing, before it can leap again.
    float seconds_astray;     // Of this leap, spent on ground that has no navmesh.
} Mover;

Mover mover_at(const Course *course, HeelNavPoint start, float step_seconds);

// One step towards the plan velocity `wanted`, sliding along edges. False if an edge or a wall
// took much of the step.
bool mover_walk(Mover *mover, HeelVec3 wanted);

// Begins a leap if it lands well, at least `least_gain` away in plan or more than a step above or
// below.
bool mover_try_leap(Mover *mover, HeelVec3 velocity, float least_gain);

// One step of the leap; the last clears `leaping`. False if the leap has gone wrong, which only a
// rehearsal sees.
bool mover_fly(Mover *mover);

#endif
