#include "survey.h"

#include "math/trig.h"
#include "math/vec3.h"

enum { RATE = 20, HOLD = 8 }; // A move must last HOLD samples to count.

const char *const sign_names[SIGN_COUNT] = {"walk", "sprint", "strafe", "stop", "reverse",
                                            "hug",  "jump",   "drop",   "climb"};

static HeelVec3 velocity_at(const HeelSample *sample) {
    return vec3_scale(vec3_sub(sample->feet, sample[-1].feet), RATE);
}

static bool is_grounded(const HeelWorld *world, HeelVec3 feet) {
    HeelDownHit hit;
    return heel_world_down_first(world, vec3_raise(feet, 5), 10, &hit);
}

static bool has_wall_beside(const HeelWorld *world, HeelVec3 feet, HeelVec3 direction) {
    HeelVec3 chest = vec3_raise(feet, 88);
    return heel_world_line_blocked(world, vec3_add_scaled(chest, plan_left(direction), -65),
                                   vec3_add_scaled(chest, plan_left(direction), 65));
}

static void find_ground_moves(const HeelWorld *world, const HeelTrajectory *track, bool *shown) {
    uint32_t held[SIGN_COUNT] = {0};
    for (uint32_t i = 1; i < track->sample_count; i++) {
        const HeelSample *sample = &track->samples[i];
        HeelVec3 velocity = velocity_at(sample);
        HeelVec3 direction = plan_unit_or(velocity, vec3(0, 0, 0));
        float speed = plan_length(velocity);
        bool now[SIGN_COUNT] = {
            [SIGN_WALK] = speed > 100 && speed<250, [SIGN_SPRINT] = speed> 700,
            [SIGN_STRAFE] =
                speed > 200 && fabsf(plan_dot(direction, heel_direction(sample->yaw))) < 0.2f,
            [SIGN_STOP] = speed == 0,
            [SIGN_HUG] = speed > 200 && has_wall_beside(world, sample->feet, direction),
        };
        for (int sign = 0; sign < SIGN_COUNT; sign++) {
            held[sign] = now[sign] ? held[sign] + 1 : 0;
            shown[sign] |= held[sign] >= HOLD;
        }
        if (i > HOLD) {
            HeelVec3 before = velocity_at(sample - HOLD);
            shown[SIGN_REVERSE] |= speed > 250 && plan_length(before) > 250 &&
                                   plan_dot(direction, before) < -0.98f * plan_length(before);
        }
    }
}

// Returns the longest flight, in samples.
static uint32_t find_height_moves(const HeelWorld *world, const HeelTrajectory *track,
                                  bool *shown) {
    uint32_t flight = 0;
    uint32_t longest = 0;
    float last_ground = track->samples[0].feet.z;
    float lowest_ground = last_ground;
    for (uint32_t i = 1; i < track->sample_count; i++) {
        HeelVec3 feet = track->samples[i].feet;
        if (is_grounded(world, feet)) {
            shown[SIGN_DROP] |= flight >= HOLD && feet.z < last_ground - 150;
            shown[SIGN_CLIMB] |= feet.z > lowest_ground + 240;
            last_ground = feet.z;
            lowest_ground = min_float(lowest_ground, feet.z);
            flight = 0;
        } else {
            flight++;
            shown[SIGN_JUMP] |= flight >= HOLD && feet.z > last_ground + 80;
            longest = flight > longest ? flight : longest;
        }
    }
    return longest;
}

static bool is_in_geometry(const HeelWorld *world, const HeelSample *sample) {
    HeelVec3 chest = vec3_raise(sample->feet, 88);
    return heel_world_sweep(world, chest, chest, 15).hit ||
           heel_world_line_blocked(world, vec3_raise(sample[-1].feet, 88), chest) ||
           heel_world_line_blocked(world, vec3_raise(sample->feet, 46),
                                   vec3_raise(sample->feet, 150));
}

void survey_add(Survey *survey, const HeelWorld *world, const HeelTrajectory *trajectory) {
    bool shown[SIGN_COUNT] = {false};
    find_ground_moves(world, trajectory, shown);
    double flight = (double)find_height_moves(world, trajectory, shown) / RATE;
    survey->longest_flight = fmax(survey->longest_flight, flight);
    for (int sign = 0; sign < SIGN_COUNT; sign++) {
        survey->showing[sign] += shown[sign];
    }
    const HeelSample *anchor = trajectory->samples;
    bool stuck = false;
    for (uint32_t i = 1; i < trajectory->sample_count; i++) {
        const HeelSample *sample = &trajectory->samples[i];
        survey->samples++;
        survey->samples_over_600 += plan_length(velocity_at(sample)) > 600;
        survey->samples_in_geometry += is_in_geometry(world, sample);
        anchor = vec3_distance(anchor->feet, sample->feet) > 100 ? sample : anchor;
        stuck |= sample->time - anchor->time > 6;
    }
    survey->stuck += stuck;
    survey->trajectories++;
}
