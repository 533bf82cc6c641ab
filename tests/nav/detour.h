// Detour, loaded with the polygons of a navmesh that was baked with the default cells.
#ifndef HEEL_TESTS_NAV_DETOUR_H
#define HEEL_TESTS_NAV_DETOUR_H

#include "heel/navmesh.h"

HEEL_BEGIN_C

typedef struct Detour Detour;

Detour *detour_create(const HeelNavmeshDef *def);
void detour_destroy(Detour *detour);

bool detour_nearest(const Detour *detour, HeelVec3 point, HeelVec3 extent, HeelVec3 *nearest);

// In plan; negative unless the path is complete.
float detour_path_length(const Detour *detour, HeelNavPoint from, HeelNavPoint to);

HEEL_END_C

#endif
