#include "ai/steering/body.h"

enum { MOST_SLIDES = 3, MOST_PUSHES = 8 };

// Sweeps are this much wider than the body, so that rounding never leaves it touching.
static const float skin = 0.5f;

static HeelTraceHit sweep(const HeelTick *tick, float radius, HeelVec3 from, HeelVec3 to) {
    return tick->queries->sweep(tick->queries->context, from, to, radius);
}

bool heel_body_passes(const HeelTick *tick, float radius, HeelVec3 from, HeelVec3 to) {
    return !sweep(tick, radius + skin, from, to).hit;
}

// The point on the line that is a skin further from the surface than the contact is.
static HeelVec3 short_of(HeelTraceHit hit, HeelVec3 from, HeelVec3 to) {
    float closing = vec3_dot(vec3_sub(from, to), hit.normal);
    return closing > skin ? vec3_lerp(from, to, max_float(hit.fraction - skin / closing, 0)) : from;
}

// What is left of a move along a surface, or along the crease between it and the one before.
static HeelVec3 deflect(HeelVec3 move, HeelVec3 normal, HeelVec3 last_normal) {
    HeelVec3 along = vec3_add_scaled(move, normal, -vec3_dot(move, normal));
    if (vec3_dot(along, last_normal) >= 0) {
        return along;
    }
    HeelVec3 crease = vec3_unit_or(vec3_cross(normal, last_normal), vec3(0, 0, 0));
    return vec3_scale(crease, vec3_dot(move, crease));
}

HeelVec3 heel_body_slide(const HeelTick *tick, float radius, HeelVec3 from, HeelVec3 to) {
    HeelTraceHit hit = sweep(tick, radius + skin, from, to);
    if (!hit.hit) {
        return to;
    }
    float longest = vec3_distance(from, to);
    HeelVec3 best = from;
    HeelVec3 aim = to;
    HeelVec3 last_normal = vec3(0, 0, 0);
    for (uint32_t slide = 0; hit.hit && !hit.started_inside && slide < MOST_SLIDES; slide++) {
        HeelVec3 stop = short_of(hit, from, aim);
        best = vec3_distance(stop, to) < vec3_distance(best, to) ? stop : best;
        aim = vec3_add(stop, deflect(vec3_sub(aim, stop), hit.normal, last_normal));
        aim = vec3_add_scaled(aim, hit.normal, skin / 4);
        aim = vec3_add(from, vec3_truncate(vec3_sub(aim, from), longest));
        last_normal = hit.normal;
        hit = sweep(tick, radius + skin, from, aim);
    }
    if (hit.started_inside) {
        best = vec3_add_scaled(from, hit.normal, min_float(skin, longest));
    } else if (!hit.hit) {
        best = aim;
    }
    // Points worked out along a line are rounded off it, so the move itself has the last word.
    return sweep(tick, radius, from, best).hit ? from : best;
}

bool heel_body_fit(const HeelTick *tick, float radius, HeelVec3 *place) {
    for (uint32_t push = 0; push < MOST_PUSHES; push++) {
        HeelTraceHit hit = sweep(tick, radius + 2 * skin, *place, *place);
        if (!hit.hit) {
            return true;
        }
        *place = vec3_add_scaled(*place, hit.normal, radius / 3);
    }
    return false;
}
