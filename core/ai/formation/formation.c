// A parent that walks waypoints, and children that keep their offsets from it.
#include "ai/builtin.h"
#include "ai/formation/child.h"
#include "ai/ground/player.h"
#include "math/trig.h"

enum { MAX_CHILDREN = 1000, MAX_WAYPOINTS = 10000, ROUTE_CAPACITY = 256, MAX_LEGS_A_TICK = 1024 };

typedef struct Formation {
    ChildRule rule;
    const HeelValue *offsets, *waypoints, *starts;
    int32_t order;
    float duration; // Whoever runs the case reads it.

    HeelVec3 *route;
    Itinerary itinerary;
    Child *children;
    uint32_t child_count;
    HeelAgent *agents;
    Walker parent;
    March march;
} Formation;

static const char *const shapes[] = {"abreast", "inline", NULL};
static const char *const orders[] = {"in_order", "loop", "closest", "random", NULL};

static const HeelSetting child_settings[] = {
    HEEL_CHOICE(ChildRule, shape, shapes, SHAPE_ABREAST, "Side by side, or one behind another."),
    HEEL_NUMBER(ChildRule, speed, "cm/s", 1, 100000, 150, "The parent's walking speed."),
    HEEL_NUMBER(ChildRule, max_speed_ratio, "", 1, 100, 1.5,
                "A child walks at most this many times as fast."),
    HEEL_INCLUDE(ChildRule, turn, heel_turn_settings),
    HEEL_INCLUDE(ChildRule, warp, heel_warp_settings),
    HEEL_SETTINGS_END,
};

static const HeelSetting settings[] = {
    HEEL_INCLUDE(Formation, rule, child_settings),
    HEEL_NUMBERS(Formation, offsets, "cm", -100000, 100000,
                 "One for each child: abreast, positive is to the left; in line, behind. The "
                 "default is [100, -100]."),
    HEEL_POINTS(
        Formation, waypoints,
        "Where the parent walks. Without them, each trajectory is simplified to waypoints."),
    HEEL_CHOICE(Formation, order, orders, ORDER_LISTED,
                "As listed; round and round; the closest not yet visited; or any other, for ever."),
    HEEL_POINTS(Formation, starts,
                "Where the parent, then each child, stands at first. By default they start in "
                "formation on the first waypoint."),
    HEEL_NUMBER(Formation, duration, "s", 0, 100000, 0,
                "Ends the case if the parent has not finished. 0 means 60, or 30 with waypoints "
                "from a trajectory."),
    HEEL_SETTINGS_END,
};

static bool check_lists(const Formation *formation, const HeelSetup *setup) {
    const HeelValue *waypoints = formation->waypoints;
    if (formation->child_count > MAX_CHILDREN) {
        return setup->refuse(setup, formation->offsets, "\"offsets\" lists over 1000 children");
    }
    if (waypoints && (waypoints->count == 0 || waypoints->count > MAX_WAYPOINTS)) {
        return setup->refuse(setup, waypoints, "\"waypoints\" must list from 1 to 10000 positions");
    }
    if (formation->starts && formation->starts->count > formation->child_count + 1) {
        return setup->refuse(setup, formation->starts,
                             "\"starts\" lists more than the parent and its children");
    }
    return true;
}

static bool create(void *state, const HeelSetup *setup) {
    Formation *formation = state;
    formation->child_count = formation->offsets ? formation->offsets->count : 2;
    if (!check_lists(formation, setup)) {
        return false;
    }
    uint32_t capacity = formation->waypoints ? formation->waypoints->count : ROUTE_CAPACITY;
    formation->route = setup->allocate(setup, capacity, sizeof(HeelVec3));
    formation->children = setup->allocate(setup, formation->child_count, sizeof(Child));
    formation->agents = setup->allocate(setup, formation->child_count + 1, sizeof(HeelAgent));
    return formation->route && formation->children && formation->agents;
}

static void reset(void *state, const HeelStart *start) {
    Formation *formation = state;
    const HeelValue *given = formation->waypoints, *offsets = formation->offsets;
    uint32_t derived = start->route_count < ROUTE_CAPACITY ? start->route_count : ROUTE_CAPACITY;
    uint32_t count = given ? given->count : derived;
    for (uint32_t i = 0; i < count; i++) {
        formation->route[i] = given ? heel_value_point(&given->items[i]) : start->route[i];
    }
    formation->itinerary =
        count ? heel_itinerary_begin(formation->route, count, (WaypointOrder)formation->order,
                                     heel_random_stream(start->seed, 0))
              : (Itinerary){0};
    formation->parent = (Walker){0};
    for (uint32_t i = 0; i < formation->child_count; i++) {
        float fallback = i == 0 ? 100.0f : -100.0f;
        formation->children[i] =
            (Child){.offset = offsets ? (float)offsets->items[i].number : fallback};
    }
}

static bool find_start(const Formation *formation, const HeelTick *tick, uint32_t agent,
                       HeelNavPoint *place) {
    const HeelValue *starts = formation->starts;
    return starts && agent < starts->count &&
           heel_nav_anywhere(tick, heel_value_point(&starts->items[agent]), place);
}

static void spawn_child(Formation *formation, const HeelTick *tick, uint32_t index) {
    Child *child = &formation->children[index];
    HeelNavPoint place;
    if (!find_start(formation, tick, index + 1, &place)) {
        HeelVec3 heading = formation->march.turn.incoming;
        HeelVec3 ahead = vec3_scale(heading, heel_child_slot_ahead(child, &formation->rule));
        HeelVec3 left =
            vec3_scale(plan_left(heading), heel_child_slot_left(child, &formation->rule));
        place = heel_nav_offset(tick, formation->parent.at, vec3_add(ahead, left));
    }
    heel_walker_place(&child->walker, tick, place);
}

static void begin_leg(Formation *formation, const HeelTick *tick) {
    heel_walker_head_for(&formation->parent, tick, formation->march.waypoint);
    for (uint32_t i = 0; i < formation->child_count; i++) {
        heel_child_begin_leg(&formation->children[i], &formation->rule, tick, &formation->march);
    }
}

static bool spawn(Formation *formation, const HeelTick *tick) {
    if (formation->itinerary.count == 0) {
        return false;
    }
    HeelNavPoint place;
    bool placed = find_start(formation, tick, 0, &place);
    HeelVec3 from = placed ? place.position : itinerary_waypoint(&formation->itinerary);
    if (!heel_march_begin(&formation->march, tick, formation->itinerary, from)) {
        return false;
    }
    heel_walker_place(&formation->parent, tick, placed ? place : formation->march.waypoint);
    for (uint32_t i = 0; i < formation->child_count; i++) {
        spawn_child(formation, tick, i);
    }
    begin_leg(formation, tick);
    return true;
}

static void arrive(Formation *formation, const HeelTick *tick) {
    for (uint32_t i = 0; i < formation->child_count; i++) {
        heel_child_end_leg(&formation->children[i], &formation->rule, tick, &formation->march);
    }
    heel_march_next_leg(&formation->march, tick);
    if (!formation->march.finished) {
        begin_leg(formation, tick);
    }
}

// The tick is cut at each of the parent's arrivals, so that no speed skips a point.
static void walk(Formation *formation, const HeelTick *tick, float seconds) {
    Walker *parent = &formation->parent;
    float speed = formation->rule.speed;
    for (uint32_t legs = 0; legs < MAX_LEGS_A_TICK && !formation->march.finished; legs++) {
        float time_left = heel_walker_distance_left(parent) / speed;
        bool arrives = parent->status == HEEL_PATH_COMPLETE && time_left <= seconds;
        float slice = arrives ? time_left : seconds;
        heel_walker_advance(parent, tick, arrives ? HEEL_MAX_COORDINATE : speed * slice);
        for (uint32_t i = 0; i < formation->child_count; i++) {
            heel_child_walk(&formation->children[i], &formation->rule, tick, slice, time_left);
        }
        if (!arrives) {
            return;
        }
        seconds -= slice;
        arrive(formation, tick);
    }
}

static uint32_t warp_if_stranded(Walker *walker, const HeelTick *tick, WarpRule rule) {
    if (!heel_walker_stranded(walker, tick, rule)) {
        return 0;
    }
    heel_walker_place(walker, tick, walker->goal);
    return HEEL_AGENT_WARPED;
}

static HeelAgent report_parent(const Formation *formation, const HeelTick *tick, uint32_t flags) {
    heel_note(tick, 0, "Waypoint", formation->march.waypoint.position, 0, NULL);
    return (HeelAgent){.position = formation->parent.at.position,
                       .target = formation->march.waypoint.position,
                       .flags = flags | HEEL_AGENT_PARENT | HEEL_AGENT_HAS_TARGET,
                       .yaw = heel_bearing(formation->march.turn.incoming),
                       .state = "Waypoint"};
}

static void step(void *state, const HeelTick *tick, HeelFrame *frame) {
    Formation *formation = state;
    bool spawning = !formation->parent.placed;
    if (spawning && !spawn(formation, tick)) {
        frame->finished = true;
        return;
    }
    for (uint32_t i = 0; i < formation->child_count; i++) {
        formation->children[i].flags = 0;
    }
    walk(formation, tick, spawning ? 0 : 1 / tick->rate);
    uint32_t flags = warp_if_stranded(&formation->parent, tick, formation->rule.warp);
    formation->agents[0] = report_parent(formation, tick, flags);
    for (uint32_t i = 0; i < formation->child_count; i++) {
        Child *child = &formation->children[i];
        child->flags |= warp_if_stranded(&child->walker, tick, formation->rule.warp);
        formation->agents[i + 1] = heel_child_report(child, &formation->rule, tick, i + 1);
    }
    frame->agents = formation->agents;
    frame->agent_count = formation->child_count + 1;
    frame->finished = formation->march.finished;
}

const HeelBehaviour heel_formation_behaviour = {
    .size = sizeof(HeelBehaviour),
    .name = "formation",
    .help = "A parent that walks waypoints, with children abreast of it or in line.",
    .scored_as = "formation",
    .settings = settings,
    .state_size = sizeof(Formation),
    .create = create,
    .reset = reset,
    .step = step,
};
