// What both ways of moving a formation are given.
#ifndef HEEL_AI_FORMATION_ORDERS_H
#define HEEL_AI_FORMATION_ORDERS_H

#include "ai/formation/child.h"
#include "ai/ground/player.h"

typedef struct Orders {
    ChildRule rule;
    Layout layout;
    const HeelValue *starts; // May be NULL.
    bool player_leads;
    Itinerary itinerary; // Empty if there is nowhere to walk.
} Orders;

static inline bool orders_start(const Orders *orders, const HeelTick *tick, uint32_t agent,
                                HeelNavPoint *place) {
    const HeelValue *starts = orders->starts;
    return starts && agent < starts->count &&
           heel_nav_anywhere(tick, heel_value_point(&starts->items[agent]), place);
}

// Finds where the parent starts, and its first leg. False if it has nowhere to walk.
static inline bool orders_first_leg(const Orders *orders, const HeelTick *tick, March *march,
                                    HeelNavPoint *start) {
    if (orders->itinerary.count == 0) {
        return false;
    }
    bool placed = orders_start(orders, tick, 0, start);
    HeelVec3 from = placed ? start->position : itinerary_waypoint(&orders->itinerary);
    if (!heel_march_begin(march, tick, orders->itinerary, from)) {
        return false;
    }
    *start = placed ? *start : march->waypoint;
    return true;
}

#endif
