#include "ai/ground/player.h"

#include "math/trig.h"

HeelVec3 heel_player_ground(const HeelTick *tick) {
    HeelDownHit hit;
    bool found = tick->queries->down_first(tick->queries->context, player_location(tick),
                                           2 * HEEL_MAX_COORDINATE, &hit);
    return found ? vec3_at_height(tick->feet, hit.z) : tick->feet;
}

bool heel_nav_anywhere(const HeelTick *tick, HeelVec3 point, HeelNavPoint *place) {
    static const float reaches[] = {500, 4000, 32000, 2 * HEEL_MAX_COORDINATE};
    bool found = nav_near(tick, point, place);
    for (size_t i = 0; !found && i < sizeof reaches / sizeof reaches[0]; i++) {
        HeelVec3 extent = vec3(reaches[i], reaches[i], reaches[i]);
        found = tick->queries->nav_nearest(tick->queries->context, point, extent, place);
    }
    return found;
}

HeelVec3 heel_player_first_heading(const HeelTick *tick) {
    return heel_direction(tick->has_yaw ? tick->yaw : 0);
}
