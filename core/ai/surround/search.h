// The search for a valid point when an enemy's own line holds none.
#ifndef HEEL_AI_SURROUND_SEARCH_H
#define HEEL_AI_SURROUND_SEARCH_H

#include "ai/surround/point.h"

// One tick's search, which all enemies share. Starts with only the first four fields set.
typedef struct PointSearch {
    const PointRule *rule;
    const HeelTick *tick;
    HeelVec3 player_ground;
    float range;

    bool done;
    PointGrade grade; // Of `best`: the best grade found and, of that grade, the nearest.
    HeelNavPoint best;
    float best_distance;
} PointSearch;

// A valid point at the nearest other angle, or else the nearest anywhere in range. With none, a
// fallback that is in sight and clear of walls, or else `fallback` itself.
SurroundPoint heel_search_point(PointSearch *search, uint32_t agent, HeelVec3 direction,
                                float radius, SurroundPoint fallback);

#endif
