#include "ai/formation/adapt.h"

#include "math/vec3.h"

const HeelSetting heel_adapt_settings[] = {
    HEEL_BOOL(AdaptRule, adapt, false,
              "Narrow or fall into line before a door or bridge, and re-form after it."),
    HEEL_NUMBER(AdaptRule, look_ahead, "cm", 0, 10000, 300,
                "An adapting formation closes up this far before a narrow place."),
    HEEL_NUMBER(AdaptRule, reform_margin, "cm", 0, 1000, 25,
                "It widens only with this much room to spare on each side."),
    HEEL_NUMBER(AdaptRule, reform_after, "s", 0, 1000, 0.5,
                "It widens only once there has been room for this long."),
    HEEL_SETTINGS_END,
};

static const float narrow_share = 0.5f;
static const float gap_in_radii = 3;
static const float probe_step = 2 * SPINE_STEP;

// A place's room is 2 x the widest form that fits there, and 1 less if it has none to spare.
enum { MOST_ROOM = 2 * FORM_FULL };

static Form form_that_fits(uint32_t room) {
    return (Form)((room + 1) / 2);
}
static Form form_with_room_to_spare(uint32_t room) {
    return (Form)(room / 2);
}

bool heel_adapter_create(Adapter *adapter, const AdaptRule *rule, const Layout *full,
                         const HeelSetup *setup) {
    float gap = gap_in_radii * setup->body.radius;
    adapter->layouts[FORM_FULL] = *full;
    return !rule->adapt ||
           (heel_layout_squeeze(&adapter->layouts[FORM_NARROW], full, narrow_share, gap, setup) &&
            heel_layout_squeeze(&adapter->layouts[FORM_LINE], full, 0, gap, setup));
}

// Widening looks twice as far as closing up, so that it is not undone at once.
float heel_adapter_foresight(const Adapter *adapter, const AdaptRule *rule) {
    float front = adapter->layouts[FORM_FULL].front;
    return rule->adapt ? front + 2 * rule->look_ahead : front;
}

static bool is_open(const HeelTick *tick, HeelNavPoint from, HeelVec3 offset) {
    HeelVec3 reached = heel_nav_offset(tick, from, offset).position;
    return plan_distance(reached, vec3_add(from.position, offset)) < 1;
}

static uint32_t room_at(const Adapter *adapter, const AdaptRule *rule, const HeelTick *tick,
                        HeelNavPoint place, HeelVec3 sideways) {
    uint32_t room = MOST_ROOM;
    for (; room > 0; room--) {
        const Layout *layout = &adapter->layouts[form_that_fits(room)];
        float spare = room % 2 ? 0 : rule->reform_margin;
        if ((layout->left == 0 ||
             is_open(tick, place, vec3_scale(sideways, layout->left + spare))) &&
            (layout->right == 0 ||
             is_open(tick, place, vec3_scale(sideways, -layout->right - spare)))) {
            break;
        }
    }
    return room;
}

static void survey(const Adapter *adapter, const AdaptRule *rule, const HeelTick *tick,
                   Spine *spine) {
    uint64_t first = spine_first(spine);
    for (uint64_t i = spine->surveyed > first ? spine->surveyed : first; i < spine->count; i++) {
        Joint *joint = spine_joint(spine, i);
        HeelVec3 sideways = heel_spine_sideways(spine, joint->distance, SPINE_STEP);
        joint->room = room_at(adapter, rule, tick, joint->place, sideways);
    }
    spine->surveyed = spine->count;
}

// The least room over the stretch that closing up looks at, and over the longer one of widening.
typedef struct Outlook {
    float near_reach, far_reach;
    uint32_t near, far;
    HeelVec3 tightest;
} Outlook;

static void consider(Outlook *outlook, float ahead, uint32_t room, HeelVec3 position) {
    if (room < outlook->far) {
        outlook->far = room;
        outlook->tightest = position;
    }
    if (ahead <= outlook->near_reach && room < outlook->near) {
        outlook->near = room;
    }
}

static void look_along_spine(Outlook *outlook, const Lead *lead, float back) {
    const Spine *spine = &lead->spine;
    uint64_t last = heel_spine_find(spine, lead->distance + (double)outlook->far_reach);
    for (uint64_t i = heel_spine_find(spine, lead->distance - (double)back); i <= last; i++) {
        const Joint *joint = spine_joint(spine, i);
        consider(outlook, (float)(joint->distance - lead->distance), joint->room,
                 joint->place.position);
    }
}

// It stops at a wall: nobody knows which way the parent will turn there.
static void look_straight_on(Outlook *outlook, const Adapter *adapter, const AdaptRule *rule,
                             const HeelTick *tick, const Spine *spine) {
    const Joint *end = spine_end(spine);
    HeelVec3 sideways = heel_spine_sideways(spine, end->distance, probe_step);
    HeelVec3 step = vec3_scale(plan_left(sideways), -end->side * probe_step);
    HeelNavPoint place = end->place;
    for (uint32_t i = 1; (float)i * probe_step <= outlook->far_reach && outlook->far > 0; i++) {
        HeelNavPoint next = heel_nav_offset(tick, place, step);
        if (plan_distance(next.position, vec3_add(place.position, step)) >= 1) {
            return;
        }
        place = next;
        consider(outlook, (float)i * probe_step, room_at(adapter, rule, tick, place, sideways),
                 place.position);
    }
}

void heel_adapter_choose(Adapter *adapter, const AdaptRule *rule, const HeelTick *tick, Lead *lead,
                         bool guess_ahead) {
    survey(adapter, rule, tick, &lead->spine);
    float far_reach = heel_adapter_foresight(adapter, rule);
    Outlook outlook = {far_reach - rule->look_ahead, far_reach, MOST_ROOM, MOST_ROOM, {0, 0, 0}};
    look_along_spine(&outlook, lead, adapter->layouts[adapter->form].back);
    if (guess_ahead) {
        look_straight_on(&outlook, adapter, rule, tick, &lead->spine);
    }
    if (outlook.far < MOST_ROOM) {
        heel_note(tick, 0, "Narrowest", outlook.tightest, 0, NULL);
    }
    Form fits = form_that_fits(outlook.near), wider = form_with_room_to_spare(outlook.far);
    adapter->clear_ticks = wider > adapter->form ? adapter->clear_ticks + 1 : 0;
    if (fits < adapter->form) {
        adapter->form = fits;
    } else if ((float)adapter->clear_ticks > rule->reform_after * tick->rate) {
        adapter->form = wider;
        adapter->clear_ticks = 0;
    }
}
