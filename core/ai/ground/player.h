// Where the player is, as behaviours and metrics both understand it.
#ifndef HEEL_AI_GROUND_PLAYER_H
#define HEEL_AI_GROUND_PLAYER_H

#include "heel/frame.h"
#include "math/vec3.h"

// The box in which a position finds its place on the navmesh.
#define NAV_EXTENT vec3(50, 50, 500)

static inline HeelVec3 player_location(const HeelTick *tick) {
    return vec3_raise(tick->feet, tick->half_height);
}

// The first surface below the player location, or the feet where there is none.
HeelVec3 heel_player_ground(const HeelTick *tick);

// The place on the navmesh within NAV_EXTENT of `point`; its island is the player's if `point` is
// the player ground.
static inline bool nav_near(const HeelTick *tick, HeelVec3 point, HeelNavPoint *place) {
    return tick->queries->nav_nearest(tick->queries->context, point, NAV_EXTENT, place);
}

// The same, but looking ever further. False only where there is no navmesh to be found.
bool heel_nav_anywhere(const HeelTick *tick, HeelVec3 point, HeelNavPoint *place);

// The player's direction of travel in plan; `last` while the player stands still.
static inline HeelVec3 player_heading(const HeelTick *tick, HeelVec3 last) {
    return plan_unit_or(tick->velocity, last);
}

// The heading to assume before the player has moved.
HeelVec3 heel_player_first_heading(const HeelTick *tick);

#endif
