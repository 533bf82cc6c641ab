// What the scripted player decides: a random series of short moves, on its way to some goal.
#ifndef HEEL_PLAYER_MOVES_H
#define HEEL_PLAYER_MOVES_H

#include "player/motion.h"

typedef struct Player {
    Mover mover;
    HeelRandom random;
    float yaw;

    const struct Move *move;
    float seconds_left, speed;
    HeelVec3 heading; // Where the move is going: a unit vector in plan.

    HeelNavPoint goal;
    HeelVec3 corner; // The next on the path to the goal.
    float seconds_to_replan;
} Player;

Player player_spawn(const Course *course, HeelRandom random, float step_seconds);
void player_step(Player *player);

#endif
