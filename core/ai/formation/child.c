#include "ai/formation/child.h"

#include "math/vec3.h"

// Less than this left to walk at the parent's arrival is rounding, not lateness.
static const float arrived_within = 1;

enum { MAX_LEGS_A_TICK = 1024 };

float heel_child_slot_ahead(const Child *child, const ChildRule *rule) {
    return rule->shape == SHAPE_INLINE ? -child->offset : 0;
}

float heel_child_slot_left(const Child *child, const ChildRule *rule) {
    return rule->shape == SHAPE_ABREAST ? child->offset : 0;
}

// Ahead of the first waypoint it lies on the first leg; behind it, on the way there.
static TurnPath starting_point(const Child *child, const Turn *turn) {
    float behind = child->offset;
    HeelVec3 offset = behind < 0
                          ? vec3_scale(turn->outgoing, min_float(-behind, turn->outgoing_length))
                          : vec3_scale(turn->incoming, -behind);
    return (TurnPath){.points = {{"StartingPoint", offset}}, .count = 1};
}

void heel_child_begin_leg(Child *child, const ChildRule *rule, const HeelTick *tick,
                          const March *parent) {
    if (child->marching) {
        return;
    }
    child->path = rule->shape == SHAPE_INLINE
                      ? starting_point(child, &parent->turn)
                      : heel_turn_path(&parent->turn, &rule->turn, child->offset);
    // Walking out from the waypoint keeps each point on the parent's side of walls and ledges.
    for (uint32_t i = 0; i < child->path.count; i++) {
        child->places[i] = heel_nav_offset(tick, parent->waypoint, child->path.points[i].offset);
    }
    child->next_point = 0;
    heel_walker_head_for(&child->walker, tick, child->places[0]);
}

static float distance_to_last_point(const Child *child) {
    float distance = heel_walker_distance_left(&child->walker);
    for (uint32_t i = child->next_point + 1; i < child->path.count; i++) {
        distance += plan_distance(child->places[i - 1].position, child->places[i].position);
    }
    return distance;
}

static void start_marching(Child *child, const HeelTick *tick, const March *parent) {
    child->marching = true;
    child->march = *parent;
    if (child->offset < 0) { // It is past the first waypoint already.
        heel_march_next_leg(&child->march, tick);
    }
    heel_walker_head_for(&child->walker, tick, child->march.waypoint);
}

void heel_child_end_leg(Child *child, const ChildRule *rule, const HeelTick *tick,
                        const March *parent) {
    if (child->marching) {
        return;
    }
    if (distance_to_last_point(child) > arrived_within) {
        child->flags |= HEEL_AGENT_ABORTED_LEG;
    }
    if (child->path.swaps_side) {
        child->offset = -child->offset;
        child->flags |= HEEL_AGENT_SWAPPED_SIDE;
    }
    if (rule->shape == SHAPE_INLINE) {
        start_marching(child, tick, parent);
    }
}

static void march_on(Child *child, const HeelTick *tick, float distance) {
    for (uint32_t legs = 0; legs < MAX_LEGS_A_TICK && !child->march.finished; legs++) {
        distance = heel_walker_advance(&child->walker, tick, distance);
        if (!walker_arrived(&child->walker)) {
            return;
        }
        heel_march_next_leg(&child->march, tick);
        heel_walker_head_for(&child->walker, tick, child->march.waypoint);
    }
}

static void walk_points(Child *child, const HeelTick *tick, float distance) {
    for (;;) {
        distance = heel_walker_advance(&child->walker, tick, distance);
        bool there = child->walker.status == HEEL_PATH_COMPLETE &&
                     heel_walker_distance_left(&child->walker) < arrived_within / 100;
        if (!there || child->next_point + 1 == child->path.count) {
            return;
        }
        heel_walker_head_for(&child->walker, tick, child->places[++child->next_point]);
    }
}

// How far to walk in `seconds` so as to cover `distance` in `time`, within the speed cap.
static float paced_stride(const ChildRule *rule, float distance, float time, float seconds) {
    float most = rule->speed * rule->max_speed_ratio * seconds;
    return time > seconds ? min_float(distance * seconds / time, most) : most;
}

void heel_child_walk(Child *child, const ChildRule *rule, const HeelTick *tick, float seconds,
                     float time_left) {
    if (child->marching) {
        march_on(child, tick, rule->speed * seconds);
        return;
    }
    float time_to_speed_up = time_left - child->path.speed_up_distance / rule->speed;
    if (child->path.speed_up_distance > 0 && child->next_point == 0 && time_to_speed_up > 0) {
        float part = min_float(seconds, time_to_speed_up);
        float distance = heel_walker_distance_left(&child->walker);
        walk_points(child, tick,
                    min_float(distance, paced_stride(rule, distance, time_to_speed_up, part)));
        seconds -= part;
        time_left -= part;
    }
    if (seconds > 0) {
        walk_points(child, tick,
                    paced_stride(rule, distance_to_last_point(child), time_left, seconds));
    }
}

HeelAgent heel_child_report(const Child *child, const ChildRule *rule, const HeelTick *tick,
                            uint32_t agent) {
    for (uint32_t i = 0; !child->marching && i < child->path.count; i++) {
        heel_note(tick, agent, child->path.points[i].name, child->places[i].position, 0, NULL);
    }
    return (HeelAgent){
        .position = child->walker.at.position,
        .target = child->walker.goal.position,
        .flags = child->flags | HEEL_AGENT_HAS_TARGET,
        .slot_ahead = heel_child_slot_ahead(child, rule),
        .slot_left = heel_child_slot_left(child, rule),
        .state = child->marching ? "Waypoint" : child->path.points[child->next_point].name,
    };
}
