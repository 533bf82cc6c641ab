#include "ai/formation/troop.h"

#include "math/trig.h"

enum { MAX_LEGS_A_TICK = 1024 };

bool heel_troop_create(Troop *troop, const Orders *orders, const HeelSetup *setup) {
    troop->orders = orders;
    troop->children = setup->allocate(setup, orders->layout.count, sizeof(Child));
    return troop->children != NULL;
}

void heel_troop_reset(Troop *troop) {
    troop->parent = (Walker){0};
    for (uint32_t i = 0; i < troop->orders->layout.count; i++) {
        Slot slot = troop->orders->layout.slots[i];
        bool in_line = troop->orders->rule.shape == SHAPE_INLINE;
        troop->children[i] = (Child){.offset = in_line ? -slot.ahead : slot.left};
    }
}

static void spawn_child(Troop *troop, const HeelTick *tick, uint32_t index) {
    Child *child = &troop->children[index];
    HeelNavPoint place;
    if (!orders_start(troop->orders, tick, index + 1, &place)) {
        HeelVec3 heading = troop->march.turn.incoming;
        HeelVec3 ahead = vec3_scale(heading, heel_child_slot_ahead(child, &troop->orders->rule));
        HeelVec3 left =
            vec3_scale(plan_left(heading), heel_child_slot_left(child, &troop->orders->rule));
        place = heel_nav_offset(tick, troop->parent.at, vec3_add(ahead, left));
    }
    heel_walker_place(&child->walker, tick, place);
}

static void begin_leg(Troop *troop, const HeelTick *tick) {
    heel_walker_head_for(&troop->parent, tick, troop->march.waypoint);
    for (uint32_t i = 0; i < troop->orders->layout.count; i++) {
        heel_child_begin_leg(&troop->children[i], &troop->orders->rule, tick, &troop->march);
    }
}

static bool spawn(Troop *troop, const HeelTick *tick) {
    HeelNavPoint place;
    if (!orders_first_leg(troop->orders, tick, &troop->march, &place)) {
        return false;
    }
    heel_walker_place(&troop->parent, tick, place);
    for (uint32_t i = 0; i < troop->orders->layout.count; i++) {
        spawn_child(troop, tick, i);
    }
    begin_leg(troop, tick);
    return true;
}

static void arrive(Troop *troop, const HeelTick *tick) {
    for (uint32_t i = 0; i < troop->orders->layout.count; i++) {
        heel_child_end_leg(&troop->children[i], &troop->orders->rule, tick, &troop->march);
    }
    heel_march_next_leg(&troop->march, tick);
    if (!troop->march.finished) {
        begin_leg(troop, tick);
    }
}

// The tick is cut at each of the parent's arrivals, so that no speed skips a point.
static void walk(Troop *troop, const HeelTick *tick, float seconds) {
    Walker *parent = &troop->parent;
    float speed = troop->orders->rule.speed;
    for (uint32_t legs = 0; legs < MAX_LEGS_A_TICK && !troop->march.finished; legs++) {
        float time_left = heel_walker_distance_left(parent) / speed;
        bool arrives = parent->status == HEEL_PATH_COMPLETE && time_left <= seconds;
        float slice = arrives ? time_left : seconds;
        heel_walker_advance(parent, tick, arrives ? HEEL_MAX_COORDINATE : speed * slice);
        for (uint32_t i = 0; i < troop->orders->layout.count; i++) {
            heel_child_walk(&troop->children[i], &troop->orders->rule, tick, slice, time_left);
        }
        if (!arrives) {
            return;
        }
        seconds -= slice;
        arrive(troop, tick);
    }
}

static HeelAgent report_parent(const Troop *troop, const HeelTick *tick, uint32_t flags) {
    heel_note(tick, 0, "Waypoint", troop->march.waypoint.position, 0, NULL);
    return (HeelAgent){.position = troop->parent.at.position,
                       .target = troop->march.waypoint.position,
                       .flags = flags | HEEL_AGENT_PARENT | HEEL_AGENT_HAS_TARGET,
                       .yaw = heel_bearing(troop->march.turn.incoming),
                       .state = "Waypoint"};
}

bool heel_troop_step(Troop *troop, const HeelTick *tick, Crowd *crowd, HeelAgent *agents) {
    const ChildRule *rule = &troop->orders->rule;
    bool spawning = !troop->parent.placed;
    if (spawning && !spawn(troop, tick)) {
        return false;
    }
    for (uint32_t i = 0; i < troop->orders->layout.count; i++) {
        troop->children[i].flags = 0;
    }
    walk(troop, tick, spawning ? 0 : 1 / tick->rate);
    agents[0] = report_parent(troop, tick, warp_if_stranded(&troop->parent, tick, rule->warp));
    for (uint32_t i = 0; i < troop->orders->layout.count; i++) {
        Child *child = &troop->children[i];
        child->flags |= warp_if_stranded(&child->walker, tick, rule->warp);
        agents[i + 1] = heel_child_report(child, rule, tick, i + 1);
        heel_crowd_enter(crowd, i + 1, &child->walker,
                         rule->speed * rule->max_speed_ratio / tick->rate);
    }
    return true;
}
