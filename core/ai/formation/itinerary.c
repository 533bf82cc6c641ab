#include "ai/formation/itinerary.h"

#include "math/vec3.h"

#include <string.h>

// The one listed first wins a tie, so the rest keep their order.
static void arrange_closest_first(HeelVec3 *waypoints, uint32_t count) {
    for (uint32_t next = 1; next < count; next++) {
        HeelVec3 from = waypoints[next - 1];
        uint32_t closest = next;
        for (uint32_t i = next + 1; i < count; i++) {
            if (vec3_distance(from, waypoints[i]) < vec3_distance(from, waypoints[closest])) {
                closest = i;
            }
        }
        HeelVec3 chosen = waypoints[closest];
        memmove(&waypoints[next + 1], &waypoints[next], (closest - next) * sizeof *waypoints);
        waypoints[next] = chosen;
    }
}

// A leg of no length has no direction. A loop may well be listed with its start at both ends.
static uint32_t drop_repeats(HeelVec3 *waypoints, uint32_t count, bool closed) {
    uint32_t kept = 1;
    for (uint32_t i = 1; i < count; i++) {
        if (!vec3_equal(waypoints[i], waypoints[kept - 1])) {
            waypoints[kept++] = waypoints[i];
        }
    }
    return closed && kept > 1 && vec3_equal(waypoints[0], waypoints[kept - 1]) ? kept - 1 : kept;
}

Itinerary heel_itinerary_begin(HeelVec3 *waypoints, uint32_t count, WaypointOrder order,
                               HeelRandom random) {
    if (order == ORDER_CLOSEST) {
        arrange_closest_first(waypoints, count);
    }
    count = drop_repeats(waypoints, count, order == ORDER_LOOP || order == ORDER_RANDOM);
    return (Itinerary){waypoints, count, order, 0, random};
}

bool heel_itinerary_advance(Itinerary *itinerary) {
    bool endless = itinerary->order == ORDER_LOOP || itinerary->order == ORDER_RANDOM;
    if (itinerary->count < 2 || (!endless && itinerary->index + 1 == itinerary->count)) {
        return false;
    }
    uint32_t skipped = itinerary->order == ORDER_RANDOM
                           ? heel_random_below(&itinerary->random, itinerary->count - 1)
                           : 0;
    itinerary->index = (itinerary->index + 1 + skipped) % itinerary->count;
    return true;
}
