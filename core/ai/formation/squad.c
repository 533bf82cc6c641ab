#include "ai/formation/squad.h"

// How fast a slot drifts, as shares of the parent's speed. A child that drops back never walks
// backwards, and one that moves up stays under the default speed cap.
static const float drop_share = 0.9f, gain_share = 0.4f, across_share = 0.9f;

static const char *const form_names[FORMS] = {"line", "narrow", "formed"};

// A turn is spread over this far on each side of it, so that a wide slot does not jump.
static float turn_reach(float left) {
    return max_float(fabsf(left), 2 * SPINE_STEP);
}

static float foresight(const Squad *squad) {
    const Layout *full = &squad->orders->layout;
    return heel_adapter_foresight(&squad->adapter) +
           turn_reach(max_float(full->widths[FLANK_LEFT], full->widths[FLANK_RIGHT]));
}

bool heel_squad_create(Squad *squad, const Orders *orders, AdaptRule adapt,
                       const HeelSetup *setup) {
    squad->orders = orders;
    squad->members = setup->allocate(setup, orders->layout.count, sizeof(Member));
    if (!squad->members || !heel_adapter_create(&squad->adapter, adapt, &orders->layout, setup)) {
        return false;
    }
    float back = 0;
    for (uint32_t form = 0; form < FORMS; form++) {
        back = max_float(back, squad->adapter.layouts[form].back);
    }
    return heel_spine_create(&squad->lead.spine, back + 2 * foresight(squad),
                             orders->rule.turn.swap_angle, setup);
}

void heel_squad_reset(Squad *squad) {
    Spine spine = squad->lead.spine;
    spine.count = 0;
    squad->lead = (Lead){.spine = spine, .pace = squad->orders->rule.speed};
    heel_adapter_reset(&squad->adapter);
    for (uint32_t i = 0; i < squad->orders->layout.count; i++) {
        squad->members[i] = (Member){0};
    }
}

static bool move_parent(Squad *squad, const HeelTick *tick) {
    const Orders *orders = squad->orders;
    Lead *lead = &squad->lead;
    if (orders->player_leads) {
        heel_lead_track_player(lead, tick, orders->rule.speed);
        return true;
    }
    bool spawning = lead->spine.count == 0;
    if (spawning) {
        March march;
        HeelNavPoint start;
        if (!orders_first_leg(orders, tick, &march, &start)) {
            return false;
        }
        heel_lead_begin_march(lead, tick, &march, start);
    }
    heel_lead_march(lead, tick, spawning ? 0 : 1 / tick->rate, foresight(squad), orders->rule.warp);
    return true;
}

static float approach(float from, float to, float down, float up) {
    return clamp_float(to, from - down, from + up);
}

// Closing up, a child draws level with its place before it steps in, and so crosses nobody.
static Slot drift(Slot slot, Slot to, float stride) {
    bool waits = fabsf(to.left) < fabsf(slot.left) &&
                 fabsf(to.ahead - slot.ahead) > fabsf(to.left - slot.left);
    float across = waits ? 0 : across_share * stride;
    return (Slot){approach(slot.ahead, to.ahead, drop_share * stride, gain_share * stride),
                  approach(slot.left, to.left, across, across)};
}

// Walking out from the spine keeps the place on the parent's side of walls and ledges.
static HeelNavPoint place_of(const Lead *lead, const HeelTick *tick, Slot slot) {
    double distance = lead->distance + (double)slot.ahead;
    HeelNavPoint place = heel_spine_place(&lead->spine, tick, distance);
    if (slot.left == 0) {
        return place;
    }
    HeelVec3 sideways = heel_spine_sideways(&lead->spine, distance, turn_reach(slot.left));
    return heel_nav_offset(tick, place, vec3_scale(sideways, slot.left));
}

static HeelAgent move_member(Squad *squad, const HeelTick *tick, uint32_t index, float stride) {
    const Lead *lead = &squad->lead;
    Member *member = &squad->members[index];
    Walker *walker = &member->walker;
    Form form = heel_adapter_form(&squad->adapter, index);
    Slot wanted = squad->adapter.layouts[form].slots[index];
    bool spawning = !walker->placed;
    float drift_speed = max_float(lead->speed, squad->orders->rule.speed / 2);
    member->slot = spawning ? wanted : drift(member->slot, wanted, drift_speed / tick->rate);

    HeelNavPoint goal = place_of(lead, tick, member->slot), start;
    if (spawning) {
        bool given = orders_start(squad->orders, tick, index + 1, &start);
        heel_walker_place(walker, tick, given ? start : goal);
    }
    heel_walker_head_for(walker, tick, goal);
    heel_walker_advance(walker, tick, spawning ? 0 : stride);
    uint32_t flags = warp_if_stranded(walker, tick, squad->orders->rule.warp);

    float side = spine_at(&lead->spine, lead->distance + (double)member->slot.ahead)->side;
    flags |= !spawning && side != member->side && wanted.left != 0 ? HEEL_AGENT_SWAPPED_SIDE : 0u;
    member->side = side;
    heel_note(tick, index + 1, "Slot", goal.position, 0, NULL);
    return (HeelAgent){.position = walker->at.position,
                       .target = goal.position,
                       .flags = flags | HEEL_AGENT_HAS_TARGET,
                       .slot_ahead = wanted.ahead,
                       .slot_left = wanted.left * side,
                       .state = form_names[form]};
}

bool heel_squad_step(Squad *squad, const HeelTick *tick, Crowd *crowd, HeelAgent *agents) {
    if (!move_parent(squad, tick)) {
        return false;
    }
    Lead *lead = &squad->lead;
    agents[0] = lead->agent;
    bool on_navmesh = lead->spine.count > 0;
    if (on_navmesh && squad->adapter.rule.adapt) {
        heel_adapter_choose(&squad->adapter, tick, lead, squad->orders->player_leads);
    }
    float stride = lead->pace * squad->orders->rule.max_speed_ratio / tick->rate;
    for (uint32_t i = 0; i < squad->orders->layout.count; i++) {
        agents[i + 1] = on_navmesh ? move_member(squad, tick, i, stride)
                                   : (HeelAgent){.flags = HEEL_AGENT_ABSENT};
        heel_crowd_enter(crowd, i + 1, &squad->members[i].walker, stride);
    }
    return true;
}
