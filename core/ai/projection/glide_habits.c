#include "ai/projection/glide_habits.h"

#include "math/vec3.h"

static const float least_running_speed = 50;
static const float fastest_running_speed = 10000; // Anything faster is a teleport.
static const float arc_tolerance = 10;
// Old sightings fade, so that a change of rules is followed and the sums keep their precision.
static const float memory_seconds = 10;

static void add_to_mean(TimedMean *mean, float value, float seconds) {
    float kept = mean->seconds > memory_seconds ? memory_seconds / mean->seconds : 1;
    mean->sum = mean->sum * kept + value * seconds;
    mean->seconds = mean->seconds * kept + seconds;
}

// Two sightings in the air measure gravity only if one parabola joins them: between them the
// player may have landed and jumped again. A velocity is half a tick older than its position.
static void watch_fall(Habits *habits, const HeelTick *tick, float seconds) {
    float gravity = (habits->velocity.z - tick->velocity.z) / seconds;
    float mean_climb = (habits->velocity.z + tick->velocity.z - gravity / tick->rate) / 2;
    float off_arc = tick->feet.z - habits->feet.z - mean_climb * seconds;
    if (gravity > 0 && habits->velocity.z != 0 && fabsf(off_arc) <= arc_tolerance) {
        add_to_mean(&habits->gravity, gravity, seconds);
    }
}

void heel_habits_watch(Habits *habits, const HeelTick *tick, bool airborne, float reaction_time) {
    if (habits->seen && tick->index == habits->tick) {
        return;
    }
    habits->acceleration = vec3(0, 0, 0);
    if (habits->seen && tick->index > habits->tick) {
        float seconds = (float)(tick->index - habits->tick) / tick->rate;
        if (seconds <= reaction_time) {
            HeelVec3 change = vec3_at_height(vec3_sub(tick->velocity, habits->velocity), 0);
            habits->acceleration = vec3_scale(change, 1 / seconds);
        }
        if (airborne && habits->airborne) {
            watch_fall(habits, tick, seconds);
        }
    }
    float speed = plan_length(tick->velocity);
    if (!airborne && speed >= least_running_speed && speed <= fastest_running_speed) {
        add_to_mean(&habits->running_speed, speed, 1 / tick->rate);
    }
    habits->seen = tick->index > 0; // The first tick has no velocity.
    habits->airborne = airborne;
    habits->tick = tick->index;
    habits->feet = tick->feet;
    habits->velocity = tick->velocity;
}

float heel_habits_gravity(const Habits *habits, float assumed) {
    const TimedMean *seen = &habits->gravity;
    return (seen->sum + assumed * ASSUMED_GRAVITY_SECONDS) /
           (seen->seconds + ASSUMED_GRAVITY_SECONDS);
}

float heel_habits_running_speed(const Habits *habits) {
    const TimedMean *speed = &habits->running_speed;
    return speed->seconds > 0 ? speed->sum / speed->seconds : 0;
}
