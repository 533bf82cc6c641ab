#include "ai/companion/drone.h"

const HeelSetting heel_drone_settings[] = {
    HEEL_INCLUDE(DroneRule, steering, heel_steering_settings),
    HEEL_INCLUDE(DroneRule, escort, heel_escort_settings),
    HEEL_NUMBER(DroneRule, warp_after, "s", 0, 3600, 3,
                "After this long with no way to the player, the drone reappears in its slot, and "
                "that is counted. 0 is never."),
    HEEL_SETTINGS_END,
};

void heel_drone_reset(Drone *drone) {
    heel_escort_reset(&drone->escort);
    drone->placed = drone->resting = false;
    drone->errand = ERRAND_NONE;
    drone->yaw = 0;
}

static HeelVec3 slot_of(Drone *drone, const HeelTick *tick) {
    heel_escort_choose_side(&drone->escort, &drone->rule.escort, drone->position);
    return heel_escort_slot(&drone->escort, &drone->rule.escort, tick,
                            drone->rule.steering.body_radius);
}

static void appear(Drone *drone, const HeelTick *tick) {
    drone->position = drone->escort.anchor;
    drone->position = slot_of(drone, tick);
    drone->velocity = vec3(0, 0, 0);
    drone->placed = true;
    drone->escort.trail.aim = drone->position;
    drone->escort.trail.next = drone->escort.trail.count - 1;
    heel_pilot_reset(&drone->pilot);
}

bool heel_drone_watch(Drone *drone, const HeelTick *tick) {
    heel_escort_watch(&drone->escort, &drone->rule.escort, tick, drone->rule.steering.body_radius);
    if (!drone->placed && drone->escort.trail.count > 0) {
        appear(drone, tick);
    }
    return drone->placed;
}

static SteeringGoal follow_goal(Drone *drone, const HeelTick *tick) {
    Escort *escort = &drone->escort;
    const EscortRule *rule = &drone->rule.escort;
    // A slot set outside the slowing radius must not count as far away.
    float slot_reach = vec3_length(vec3(rule->slot_ahead, rule->slot_side, rule->slot_up));
    float near = max_float(drone->rule.steering.slowing_radius, 2 * slot_reach);
    if (vec3_distance(drone->position, escort->anchor) > near) {
        escort->side = 0;
        return (SteeringGoal){.position = escort->anchor, .on_the_way = true};
    }
    if (!drone->resting) {
        heel_escort_sway(escort, rule, tick);
    }
    return (SteeringGoal){slot_of(drone, tick), tick->velocity, false};
}

static SteeringGoal goal_of(Drone *drone, const HeelTick *tick, HeelVec3 place) {
    switch (drone->errand) {
    case ERRAND_FOLLOW:
        return follow_goal(drone, tick);
    case ERRAND_DELIVER:
        return (SteeringGoal){drone->escort.anchor, tick->velocity, false};
    case ERRAND_NONE:
        return (SteeringGoal){.position = drone->position};
    default:
        return (SteeringGoal){.position = place};
    }
}

static void move(Drone *drone, const HeelTick *tick, SteeringGoal aim) {
    const SteeringRule *rule = &drone->rule.steering;
    HeelVec3 from = drone->position;
    // The goal has already made this tick's move, which matching its velocity makes again.
    HeelVec3 matched = vec3_truncate(aim.velocity, rule->speed);
    aim.position = vec3_add_scaled(aim.position, matched, -1 / tick->rate);
    HeelVec3 velocity = heel_steer(rule, tick, from, drone->velocity, aim);
    HeelVec3 to = heel_body_slide(tick, rule->body_radius, from,
                                  vec3_add_scaled(from, velocity, 1 / tick->rate));
    if (drone->errand == ERRAND_FOLLOW && drone->pilot.direct) {
        to = heel_escort_dodge(&drone->escort, tick, rule->body_radius, rule->speed / tick->rate,
                               from, to);
    }
    drone->position = to;
    drone->velocity = vec3_truncate(vec3_scale(vec3_sub(to, from), tick->rate), rule->speed);
}

// It faces the player once it has arrived, and otherwise the way that it flies.
static void turn(Drone *drone, const HeelTick *tick, HeelVec3 goal) {
    bool arrived = vec3_distance(drone->position, goal) <= drone->rule.steering.stop_distance;
    drone->resting = arrived && vec3_length(drone->velocity) < 1;
    HeelVec3 facing = arrived ? vec3_sub(tick->feet, drone->position) : drone->velocity;
    if (plan_length(facing) > 1) {
        drone->yaw = heel_bearing(facing);
    }
}

HeelAgent heel_drone_fly(Drone *drone, const HeelTick *tick, Errand errand, HeelVec3 place) {
    if (errand != drone->errand) {
        heel_pilot_reset(&drone->pilot);
        drone->errand = errand;
    }
    bool to_player = errand == ERRAND_FOLLOW || errand == ERRAND_DELIVER;
    uint32_t flags = errand == ERRAND_NONE ? 0 : HEEL_AGENT_HAS_TARGET;
    float patience = drone->rule.warp_after;
    bool warps =
        to_player && patience > 0 && pilot_stalled_seconds(&drone->pilot, tick) >= patience;
    if (warps) {
        appear(drone, tick);
        flags |= HEEL_AGENT_WARPED;
    }
    SteeringGoal goal = goal_of(drone, tick, place);
    if (!warps) {
        move(drone, tick,
             heel_pilot_aim(&drone->pilot, tick, drone->rule.steering.body_radius, drone->position,
                            goal, to_player ? &drone->escort.trail : NULL));
    }
    turn(drone, tick, goal.position);
    return (HeelAgent){
        .position = drone->position, .target = goal.position, .flags = flags, .yaw = drone->yaw};
}
