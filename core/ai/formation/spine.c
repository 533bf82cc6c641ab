#include "ai/formation/spine.h"

#include "ai/ground/walker.h"
#include "math/trig.h"
#include "math/vec3.h"

static const float least_piece = 0.1f; // A shorter one has no direction but rounding.

bool heel_spine_create(Spine *spine, float length, float swap_angle, const HeelSetup *setup) {
    const uint32_t room_for_corners = 4;
    spine->capacity = room_for_corners * (uint32_t)(length / SPINE_STEP + 16);
    spine->joints = setup->allocate(setup, spine->capacity, sizeof(Joint));
    spine->swap_cosine = heel_cos(swap_angle);
    return spine->joints != NULL;
}

void heel_spine_restart(Spine *spine, HeelNavPoint place, HeelVec3 heading, float side) {
    spine->joints[0] = (Joint){.place = place, .heading = heading, .side = side};
    spine->count = 1;
    spine->surveyed = 0;
}

static HeelVec3 sideways_of(const Joint *joint) {
    return vec3_scale(plan_left(joint->heading), joint->side);
}

bool heel_spine_extend(Spine *spine, HeelNavPoint place, bool growing) {
    Joint joint = *spine_end(spine);
    HeelVec3 piece = vec3_sub(place.position, joint.place.position);
    float length = plan_length(piece);
    if (length < least_piece) {
        return false;
    }
    joint.place = place;
    joint.heading = plan_unit_or(piece, joint.heading);
    if (spine->count == 1 && !growing) { // Setting off is no turn: the first heading was a guess.
        spine->joints[0].heading = joint.heading;
    }
    HeelVec3 before = heel_spine_sideways(spine, joint.distance, 2 * SPINE_STEP);
    if (!growing && max_float(plan_dot(sideways_of(&joint), before), -1) < spine->swap_cosine) {
        joint.side = -joint.side;
    }
    joint.distance += (double)length;
    joint.sideways_x += (double)(sideways_of(&joint).x * length);
    joint.sideways_y += (double)(sideways_of(&joint).y * length);
    *spine_joint(spine, spine->count++) = joint;
    return true;
}

uint64_t heel_spine_find(const Spine *spine, double distance) {
    uint64_t low = spine_first(spine), high = spine->count - 1;
    while (low < high) {
        uint64_t middle = (low + high) / 2;
        if (spine_joint(spine, middle)->distance < distance) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

HeelNavPoint heel_spine_place(const Spine *spine, const HeelTick *tick, double distance) {
    const Joint *joint = spine_at(spine, distance);
    float past = (float)(distance - joint->distance);
    if (joint->place.polygon == HEEL_ON_LINK) {
        HeelVec3 along = vec3_add_scaled(joint->place.position, joint->heading, past);
        return (HeelNavPoint){along, HEEL_ON_LINK, joint->place.island};
    }
    return past == 0 ? joint->place
                     : heel_nav_offset(tick, joint->place, vec3_scale(joint->heading, past));
}

// The integral of the sideways direction from `origin` to `distance`, which stops at the end.
static HeelVec3 sideways_sum(const Spine *spine, const Joint *origin, double distance) {
    const Joint *joint = spine_at(spine, distance);
    HeelVec3 sum = vec3((float)(joint->sideways_x - origin->sideways_x),
                        (float)(joint->sideways_y - origin->sideways_y), 0);
    float past = min_float((float)(distance - joint->distance), 0);
    return vec3_add_scaled(sum, sideways_of(joint), past);
}

HeelVec3 heel_spine_sideways(const Spine *spine, double distance, float reach) {
    const Joint *joint = spine_at(spine, distance);
    double end = spine_end(spine)->distance;
    double middle = distance < end ? distance : end;
    return plan_unit_or(vec3_sub(sideways_sum(spine, joint, middle + (double)reach),
                                 sideways_sum(spine, joint, middle - (double)reach)),
                        sideways_of(joint));
}
