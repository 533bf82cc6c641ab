// What the parts of local avoidance share.
#ifndef HEEL_AI_GROUND_CROWD_MEMBER_H
#define HEEL_AI_GROUND_CROWD_MEMBER_H

#include "ai/ground/crowd.h"

// A member's claim to right of way. Starts as {0}.
typedef struct Standing {
    uint32_t rank;       // Its place in the queue from 1, or 0.
    uint32_t held_ticks; // On which others were in its way.
    float free_run;      // How far it has walked since the last of them.
    HeelVec3 stall_place;
    float stalled; // How far it could have walked while its right of way did not get it from there.
} Standing;

struct CrowdMember {
    // This tick's.
    bool entered;
    bool decided;   // It has had its one move, or is having it.
    Walker *walker; // Where it would be if alone. NULL for a fixed member.
    float stride;

    bool present; // It has a place, and is in the grid while the crowd resolves.
    bool resting; // At its goal, or as near as those who rest there allow.
    HeelNavPoint at;
    HeelVec3 last_step; // The last that was not zero.
    HeelVec3 swerve;    // The last step that was not its own choice.
    float swerve_seconds_left;
    Standing standing;
};

// The member, other than `self`, whom a body at `position` would cut deepest, or NO_NEIGHBOUR.
uint32_t heel_crowd_blocker(const Crowd *crowd, uint32_t self, HeelVec3 position);

// Finds a free spot at or near `place`, on its island if `same_island`.
bool heel_crowd_find_room(const Crowd *crowd, const HeelTick *tick, uint32_t self, bool same_island,
                          HeelNavPoint *place);

// Records a tick on which `blocker` was in the member's way.
void heel_crowd_hold_up(const Crowd *crowd, CrowdMember *member, const CrowdMember *blocker);

// Call before the moves of each tick.
void heel_crowd_update_queue(Crowd *crowd, float rate);

// Gives a member its move, unless it has had it. With right of way, it moves others aside first.
void heel_crowd_move(Crowd *crowd, const HeelTick *tick, uint32_t index);

#endif
