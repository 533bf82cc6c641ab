#include "player/motion.h"

#include "math/vec3.h"

#define ACCELERATION 3500.0f
#define LONGEST_LEAP 2.2f   // Seconds.
#define LONGEST_ASTRAY 0.5f // Seconds.
#define RECOVERY 0.15f      // Seconds.
#define SKIN 0.25f          // The gap kept from a surface after touching it.
#define LEAST_PROGRESS 0.8f // Of a step, for it not to count as blocked.

enum { SLIDES = 3 };

Mover mover_at(const Course *course, HeelNavPoint start, float step_seconds) {
    return (Mover){.course = course,
                   .step_seconds = step_seconds,
                   .feet = course_ground(course, start.position),
                   .nav = start};
}

static HeelVec3 accelerate(HeelVec3 velocity, HeelVec3 wanted, float most) {
    HeelVec3 change = vec3_sub(wanted, velocity);
    float size = plan_length(change);
    return size <= most ? wanted : vec3_add_scaled(velocity, change, most / size);
}

bool mover_walk(Mover *mover, HeelVec3 wanted) {
    const Course *course = mover->course;
    float seconds = mover->step_seconds;
    mover->seconds_to_recover -= seconds;
    HeelVec3 stride =
        vec3_scale(accelerate(mover->velocity, wanted, ACCELERATION * seconds), seconds);
    HeelNavPoint nav =
        heel_navmesh_move(course->navmesh, mover->nav, vec3_add(mover->nav.position, stride));
    // On rough ground the last footing is a better guide to the next than the navmesh is.
    float height = max_float(nav.position.z, mover->feet.z - course->body.step / 2);
    HeelVec3 feet = course_ground(course, vec3_at_height(nav.position, height));
    if (course_sweep_body(course, mover->feet, feet).hit) {
        mover->velocity = vec3(0, 0, 0);
        return false;
    }
    HeelVec3 moved = vec3_at_height(vec3_sub(nav.position, mover->nav.position), 0);
    mover->velocity = vec3_scale(moved, 1 / seconds);
    mover->feet = feet;
    mover->nav = nav;
    return plan_length(moved) >= LEAST_PROGRESS * plan_length(stride);
}

static HeelVec3 along_surface(HeelVec3 vector, HeelVec3 normal) {
    return vec3_add_scaled(vector, normal, -min_float(vec3_dot(vector, normal), 0));
}

static bool slide(Mover *mover, HeelVec3 stride) {
    for (int i = 0; i < SLIDES; i++) {
        HeelTraceHit hit =
            course_sweep_body(mover->course, mover->feet, vec3_add(mover->feet, stride));
        if (hit.started_inside) {
            return false;
        }
        mover->feet = vec3_add_scaled(mover->feet, stride, hit.fraction);
        if (!hit.hit) {
            break;
        }
        mover->feet = vec3_add_scaled(mover->feet, hit.normal, SKIN);
        mover->velocity = along_surface(mover->velocity, hit.normal);
        stride = along_surface(vec3_scale(stride, 1 - hit.fraction), hit.normal);
    }
    return true;
}

// Lifts the feet onto any floor that they have reached, and says whether they rest on it.
static bool meet_floor(Mover *mover, float last_height) {
    float top = max_float(last_height, mover->feet.z) + mover->course->body.step;
    HeelDownHit floor;
    if (!heel_world_down_first(mover->course->world, vec3_at_height(mover->feet, top),
                               top - mover->feet.z, &floor)) {
        return false;
    }
    mover->feet.z = floor.z;
    mover->velocity.z = max_float(mover->velocity.z, 0);
    return mover->velocity.z == 0;
}

static bool is_clear(const Course *course, HeelVec3 feet) {
    return !course_sweep_body(course, feet, feet).hit &&
           !heel_world_line_blocked(course->world, vec3_raise(feet, 1),
                                    vec3_raise(feet, course->body.step));
}

bool mover_fly(Mover *mover) {
    const Course *course = mover->course;
    float last_height = mover->feet.z;
    mover->velocity.z -= GRAVITY * mover->step_seconds;
    if (!slide(mover, vec3_scale(mover->velocity, mover->step_seconds))) {
        return false;
    }
    if (meet_floor(mover, last_height)) {
        HeelVec3 extent = vec3(0.1f, 0.1f, course->body.step);
        HeelNavPoint landing;
        if (heel_navmesh_nearest(course->navmesh, mover->feet, extent, &landing)) {
            mover->nav = landing;
            mover->leaping = false;
            mover->seconds_to_recover = RECOVERY;
        } else {
            mover->seconds_astray += mover->step_seconds;
        }
    }
    return mover->seconds_astray <= LONGEST_ASTRAY && is_clear(course, mover->feet);
}

bool mover_try_leap(Mover *mover, HeelVec3 velocity, float least_gain) {
    if (mover->seconds_to_recover > 0) {
        return false;
    }
    Mover launched = *mover;
    launched.velocity = velocity;
    launched.leaping = true;
    launched.seconds_astray = 0;

    Mover rehearsal = launched;
    for (int steps = (int)(LONGEST_LEAP / mover->step_seconds); rehearsal.leaping; steps--) {
        if (steps == 0 || !mover_fly(&rehearsal)) {
            return false;
        }
    }
    if (plan_distance(rehearsal.feet, mover->feet) < least_gain &&
        fabsf(rehearsal.feet.z - mover->feet.z) <= mover->course->body.step) {
        return false;
    }
    *mover = launched;
    return true;
}
