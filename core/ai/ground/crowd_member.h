// What the parts of local avoidance share.
#ifndef HEEL_AI_GROUND_CROWD_MEMBER_H
#define HEEL_AI_GROUND_CROWD_MEMBER_H

#include "ai/ground/crowd.h"

struct CrowdMember {
    // This tick's.
    bool entered;
    bool decided;   // It has had its one move, or is having it.
    Walker *walker; // Where it would be if alone. NULL for a fixed member.
    float stride;

    bool present; // It has a place, and is in the grid while the crowd resolves.
    HeelNavPoint at;
    HeelVec3 last_step; // The last that was not zero.
    bool resting;       // At its goal, or as near as those who rest there allow.
    bool queued;
    uint32_t held_ticks; // On which others were in its way, since it last had a free run.
    uint32_t free_ticks; // In a row.
};

// The member, other than `self`, whom a body at `position` would cut deepest, or NO_NEIGHBOUR.
uint32_t heel_crowd_blocker(const Crowd *crowd, uint32_t self, HeelVec3 position);

// Finds a free spot at or near `place`, on its island if `same_island`.
bool heel_crowd_find_room(const Crowd *crowd, const HeelTick *tick, uint32_t self, bool same_island,
                          HeelNavPoint *place);

// Gives a member its move, unless it has had it. With right of way, it moves others aside first.
void heel_crowd_move(Crowd *crowd, const HeelTick *tick, uint32_t index);

#endif
