// A line of crumbs that a body is thought to fit along, and a body's progress on it.
#ifndef HEEL_AI_STEERING_TRAIL_H
#define HEEL_AI_STEERING_TRAIL_H

#include "ai/steering/body.h"

enum { CRUMB_CAPACITY = 2048 };

// A ring: the oldest crumbs are forgotten.
typedef struct CrumbTrail {
    HeelVec3 crumbs[CRUMB_CAPACITY];
    uint32_t count; // Ever dropped.
    uint32_t next;  // The first crumb after `aim`.
    HeelVec3 aim;
} CrumbTrail;

static inline void trail_drop(CrumbTrail *trail, HeelVec3 crumb) {
    trail->crumbs[trail->count++ % CRUMB_CAPACITY] = crumb;
}

static inline HeelVec3 trail_crumb(const CrumbTrail *trail, uint32_t index) {
    return trail->crumbs[index % CRUMB_CAPACITY];
}

// Moves `aim` on to a later crumb that the body can fly straight to, or to the next one if it has
// reached `aim`. Returns whether it moved.
bool heel_trail_advance(CrumbTrail *trail, const HeelTick *tick, float radius, HeelVec3 position);

#endif
