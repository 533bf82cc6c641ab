#include "ai/projection/glide_body.h"

#include "math/trig.h"
#include "math/vec3.h"

enum { MAX_SLIDES = 3 }; // A wall, the next wall of a corner, and the floor.

static const float skin =
    0.5f; // The gap left after a contact, so that the next sweep starts clear.

bool heel_glide_floor(const HeelTick *tick, HeelVec3 feet, float reach, float *z) {
    HeelDownHit hit;
    bool found = tick->queries->down_first(tick->queries->context, vec3_raise(feet, reach),
                                           2 * HEEL_MAX_COORDINATE, &hit);
    *z = found ? hit.z : feet.z;
    return found;
}

// A player can stand nearer a wall than the agent's radius, so an overlap tries a slimmer body.
static HeelTraceHit trace(const GlideBody *body, HeelVec3 goal) {
    const HeelQueries *queries = body->tick->queries;
    HeelVec3 from = vec3_raise(body->feet, body->tick->half_height);
    HeelVec3 to = vec3_raise(goal, body->tick->half_height);
    HeelTraceHit hit = queries->sweep(queries->context, from, to, body->shape.radius);
    if (hit.started_inside) {
        hit = queries->sweep(queries->context, from, to, body->shape.radius / 2);
    }
    return hit.started_inside ? queries->line(queries->context, from, to) : hit;
}

static HeelVec3 along_wall(HeelVec3 vector, HeelVec3 outward) {
    return vec3_add_scaled(vector, outward, -min_float(plan_dot(vector, outward), 0));
}

// What is left of a move after a contact. Slopes and ceilings bend it without slowing it in plan.
static HeelVec3 deflect(GlideBody *body, HeelVec3 rest, HeelVec3 normal) {
    bool is_wall = fabsf(normal.z) <= max_float(heel_cos(body->shape.slope), 0.1f);
    const char *kind = normal.z > 0 ? "slope" : "ceiling";
    heel_note(body->tick, body->agent, is_wall ? "wall" : kind, body->feet, 0, NULL);
    if (is_wall) {
        HeelVec3 outward = plan_unit_or(normal, vec3(0, 0, 0));
        body->velocity = along_wall(body->velocity, outward);
        return along_wall(rest, outward);
    }
    float rise = -plan_dot(rest, normal) / normal.z;
    if (normal.z < 0) {
        body->velocity.z = min_float(body->velocity.z, 0);
        rise = min_float(rise, rest.z);
    }
    return vec3_at_height(rest, rise);
}

// True if nothing was in the way.
static bool slide_to(GlideBody *body, HeelVec3 goal) {
    for (int i = 0; i < MAX_SLIDES; i++) {
        HeelTraceHit hit = trace(body, goal);
        if (!hit.hit) {
            body->feet = goal;
            return i == 0;
        }
        HeelVec3 move = vec3_sub(goal, body->feet);
        body->feet = vec3_add_scaled(body->feet, move, hit.fraction);
        body->feet = vec3_add_scaled(body->feet, hit.normal, skin);
        goal = vec3_add(body->feet, deflect(body, vec3_scale(move, 1 - hit.fraction), hit.normal));
    }
    return false;
}

// What holds a walking body up, now that its floor is known. Stairs and slopes descend by at most
// a step and the stride's length.
static Support walking_support(const GlideBody *body, float stride, bool may_fall) {
    float drop = body->has_floor ? body->feet.z - body->floor_z : INFINITY;
    float stairs = body->shape.step + (body->support == SUPPORT_FLOOR ? stride : 0);
    if (drop <= max_float(stairs, may_fall ? 0 : body->tick->half_height)) {
        return SUPPORT_FLOOR;
    }
    return may_fall ? SUPPORT_AIR : SUPPORT_LEDGE;
}

// The height of the feet after `seconds`, at a place whose floor is known.
static float next_height(GlideBody *body, float stride, float seconds, bool may_fall) {
    if (body->support != SUPPORT_AIR) {
        body->support = walking_support(body, stride, may_fall);
    }
    if (body->support != SUPPORT_AIR) {
        return body->support == SUPPORT_FLOOR ? body->floor_z : body->feet.z;
    }
    float z = body->feet.z + (body->velocity.z - body->gravity * seconds / 2) * seconds;
    body->velocity.z -= body->gravity * seconds;
    if (!body->has_floor || z > body->floor_z) {
        return z;
    }
    if (body->velocity.z <= 0) {
        body->support = SUPPORT_FLOOR;
        body->velocity.z = 0;
    }
    return body->floor_z;
}

static bool within_queries(HeelVec3 point) {
    return max_float(max_float(fabsf(point.x), fabsf(point.y)), fabsf(point.z)) <=
           HEEL_MAX_COORDINATE;
}

void heel_glide_stride(GlideBody *body, HeelVec3 stride, float seconds, bool may_fall) {
    const HeelTick *tick = body->tick;
    GlideBody before = *body;
    HeelVec3 goal = vec3_add(body->feet, stride);
    // A floor is looked for as high as a player can scramble from the middle of the stride.
    // The sweep then decides whether the body gets there.
    float sunk = body->support == SUPPORT_AIR ? min_float(body->velocity.z, 0) * seconds / 2 : 0;
    float reach = max_float(tick->half_height + body->shape.step + sunk, body->shape.step);
    body->has_floor = heel_glide_floor(tick, goal, reach, &body->floor_z);
    goal.z = next_height(body, plan_length(stride), seconds, may_fall);
    if (!within_queries(goal)) {
        *body = before;
        return;
    }
    if (slide_to(body, goal)) {
        return;
    }
    // It ended somewhere else, so what was found under the goal does not hold.
    body->has_floor = heel_glide_floor(tick, body->feet, tick->half_height, &body->floor_z);
    body->support = before.support;
    body->feet.z = next_height(body, plan_length(stride), 0, may_fall);
}
