// Visits the polygons that a straight walk in plan can enter: all that are joined to the first by
// links which touch the line. Taking every such link, and not just the one crossed, is what gets a
// walk past a corner that it starts on or grazes.
#ifndef HEEL_NAV_WALK_H
#define HEEL_NAV_WALK_H

#include "nav/mesh.h"

enum { NAV_WALK_MEMORY = 32 };

typedef struct NavVisit {
    uint32_t polygon;
    double entered; // How far along the line.
} NavVisit;

typedef struct NavWalk {
    const HeelNavmesh *mesh;
    Plan from, to;
    double length;
    // A ring that is both the queue and the record of visits. A line never returns to a convex
    // polygon, so the latest are enough.
    NavVisit visits[NAV_WALK_MEMORY];
    uint32_t found, taken;
} NavWalk;

void heel_nav_walk_begin(NavWalk *walk, const HeelNavmesh *mesh, uint32_t polygon, Plan from,
                         Plan to);
bool heel_nav_walk_next(NavWalk *walk, NavVisit *visit);

#endif
