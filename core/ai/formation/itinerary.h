// The order in which a formation visits its waypoints.
#ifndef HEEL_AI_FORMATION_ITINERARY_H
#define HEEL_AI_FORMATION_ITINERARY_H

#include "heel/random.h"

typedef enum WaypointOrder { ORDER_LISTED, ORDER_LOOP, ORDER_CLOSEST, ORDER_RANDOM } WaypointOrder;

// A position in the sequence. A copy goes on to visit the same waypoints.
typedef struct Itinerary {
    const HeelVec3 *waypoints;
    uint32_t count;
    WaypointOrder order;
    uint32_t index;
    HeelRandom random;
} Itinerary;

// Starts at the first of `count` waypoints (at least one), which it may rearrange.
Itinerary heel_itinerary_begin(HeelVec3 *waypoints, uint32_t count, WaypointOrder order,
                               HeelRandom random);

// False, and no change, at the end.
bool heel_itinerary_advance(Itinerary *itinerary);

static inline HeelVec3 itinerary_waypoint(const Itinerary *itinerary) {
    return itinerary->waypoints[itinerary->index];
}

#endif
