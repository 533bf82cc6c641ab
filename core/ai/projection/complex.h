// The selection filter of the complex projection.
#ifndef HEEL_AI_PROJECTION_COMPLEX_H
#define HEEL_AI_PROJECTION_COMPLEX_H

#include "heel/world.h"

typedef struct HitSelection {
    float ground_z;   // Of the player ground.
    float location_z; // Of the player location.
    float tolerance;
} HitSelection;

// The index of the best of `count` hits (at least one, highest first): of those within the
// tolerance of the ground, the nearest to the location; failing that, the nearer of the first and
// last. The higher wins a tie.
uint32_t heel_select_hit(const HeelDownHit *hits, uint32_t count, HitSelection selection);

#endif
