#include "ai/steering/trail.h"

static bool aim_at(CrumbTrail *trail, uint32_t index) {
    trail->aim = trail_crumb(trail, index);
    trail->next = index + 1;
    return true;
}

bool heel_trail_advance(CrumbTrail *trail, const HeelTick *tick, float radius, HeelVec3 position) {
    if (trail->count - trail->next > CRUMB_CAPACITY) {
        trail->next = trail->count - CRUMB_CAPACITY;
    }
    // Halving the stride finds long short cuts in few sweeps.
    for (uint32_t stride = trail->count - trail->next; stride > 0; stride /= 2) {
        uint32_t index = trail->next + stride - 1;
        if (heel_body_passes(tick, radius, position, trail_crumb(trail, index))) {
            return aim_at(trail, index);
        }
    }
    return trail->next < trail->count && vec3_distance(position, trail->aim) < radius &&
           aim_at(trail, trail->next);
}
