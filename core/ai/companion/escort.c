#include "ai/companion/escort.h"

#include "ai/ground/player.h"

// Degrees from the view direction. A move skirts the crosshair inside the angle that a slot keeps,
// so that the two never pull against each other.
static const float dodge_angle = CROSSHAIR_DEGREES + 4;
static const float slot_angle = CROSSHAIR_DEGREES + 12;

const HeelSetting heel_escort_settings[] = {
    HEEL_NUMBER(EscortRule, camera_height, "cm", 0, 10000, 160, "Above the player's feet."),
    HEEL_NUMBER(EscortRule, slot_ahead, "cm", -10000, 10000, 300,
                "How far the two slots are ahead of the camera."),
    HEEL_NUMBER(EscortRule, slot_side, "cm", 0, 10000, 150, "How far to either side of it."),
    HEEL_NUMBER(EscortRule, slot_up, "cm", -10000, 10000, 200, "How far above it."),
    HEEL_NUMBER(EscortRule, hysteresis, "cm", 0, 100000, 100,
                "It changes slot only when the other is nearer by more than this."),
    HEEL_NUMBER(EscortRule, sway, "cm", 0, 1000, 30, "How far its slot sways while it flies."),
    HEEL_NUMBER(EscortRule, sway_period, "s", 0.1, 3600, 3,
                "Of one sway from side to side and back."),
    HEEL_SETTINGS_END,
};

void heel_escort_reset(Escort *escort) {
    escort->camera = (Camera){0};
    escort->trail.count = escort->trail.next = 0;
    escort->side = escort->sway_phase = escort->idle_sway = 0;
    escort->is_behind = false;
}

void heel_escort_watch(Escort *escort, const EscortRule *rule, const HeelTick *tick, float radius) {
    escort->camera.position = vec3_raise(tick->feet, rule->camera_height);
    escort->camera.forward =
        camera_forward(tick->has_yaw, tick->yaw, tick->velocity, escort->camera.forward);
    escort->idle_sway = vec3_length(tick->velocity) < 1 ? escort->idle_sway : 0;
    HeelVec3 place = player_location(tick);
    if (!heel_body_fit(tick, radius, &place)) {
        return;
    }
    escort->anchor = place;
    CrumbTrail *trail = &escort->trail;
    if (trail->count == 0 || vec3_distance(place, trail_crumb(trail, trail->count - 1)) > radius) {
        trail_drop(trail, place);
    }
}

static HeelVec3 from_camera(const Escort *escort, float ahead, float left, float up) {
    HeelVec3 point = vec3_add_scaled(escort->camera.position, escort->camera.forward, ahead);
    return vec3_raise(vec3_add_scaled(point, plan_left(escort->camera.forward), left), up);
}

void heel_escort_choose_side(Escort *escort, const EscortRule *rule, HeelVec3 position) {
    HeelVec3 left = from_camera(escort, rule->slot_ahead, rule->slot_side, rule->slot_up);
    HeelVec3 right = from_camera(escort, rule->slot_ahead, -rule->slot_side, rule->slot_up);
    float left_lead = vec3_distance(position, right) - vec3_distance(position, left);
    escort->side = left_lead + escort->side * rule->hysteresis > 0 ? 1.0f : -1.0f;
}

// Beside a standing player it sways for one period at most. Among walls, a swaying slot can leap
// about for ever just ahead of the drone.
void heel_escort_sway(Escort *escort, const EscortRule *rule, const HeelTick *tick) {
    if (escort->idle_sway < 360) {
        float turn = 360 / (rule->sway_period * tick->rate);
        escort->sway_phase = heel_wrap_degrees(escort->sway_phase + turn);
        escort->idle_sway += turn;
    }
}

// A tight corridor has squeezed the slot towards the crosshair, so it comes back beside the player.
// Once that would be in the player's face it goes behind the camera, and stays there.
static HeelVec3 slot_beside(Escort *escort, HeelVec3 squeezed, float radius) {
    HeelVec3 offset = vec3_sub(squeezed, escort->camera.position);
    float wide = vec3_length(vec3_cross(offset, escort->camera.forward));
    escort->is_behind |= wide < 2 * radius;
    return from_camera(escort, escort->is_behind ? -4 * radius : wide,
                       plan_cross(escort->camera.forward, offset), offset.z);
}

HeelVec3 heel_escort_slot(Escort *escort, const EscortRule *rule, const HeelTick *tick,
                          float radius) {
    // A figure of eight, half as high as it is wide.
    float left = escort->side * rule->slot_side + rule->sway * heel_sin(escort->sway_phase);
    float up = rule->slot_up + rule->sway / 2 * heel_sin(2 * escort->sway_phase);
    HeelVec3 ideal = from_camera(escort, rule->slot_ahead, left, up);
    HeelVec3 slot = heel_body_slide(tick, radius, escort->anchor, ideal);
    if (!vec3_equal(slot, ideal) && camera_covers(escort->camera, slot, slot_angle)) {
        return heel_body_slide(tick, radius, escort->anchor, slot_beside(escort, slot, radius));
    }
    escort->is_behind = false;
    return slot;
}

HeelVec3 heel_escort_dodge(const Escort *escort, const HeelTick *tick, float radius, float stride,
                           HeelVec3 from, HeelVec3 to) {
    Camera camera = escort->camera;
    if (!camera_covers(camera, to, dodge_angle)) {
        return to;
    }
    float depth = vec3_dot(vec3_sub(to, camera.position), camera.forward);
    HeelVec3 centre = vec3_add_scaled(camera.position, camera.forward, depth);
    float cone_radius = depth * heel_sin(dodge_angle) / heel_cos(dodge_angle);
    HeelVec3 up = vec3(0, 0, 1);
    HeelVec3 left = plan_left(camera.forward);
    HeelVec3 outward = vec3_unit_or(vec3_sub(to, centre), up);
    // The first way out leans upwards, so that a flight straight at the cone rolls over it.
    const HeelVec3 ways[] = {vec3_unit_or(vec3_add_scaled(outward, up, 0.1f), up), up, left,
                             vec3_scale(left, -1), vec3_scale(up, -1)};
    for (size_t i = 0; i < sizeof ways / sizeof ways[0]; i++) {
        HeelVec3 edge = vec3_add_scaled(centre, ways[i], cone_radius);
        if (heel_body_passes(tick, radius, from, edge)) {
            HeelVec3 step = vec3_truncate(vec3_sub(edge, from), stride);
            heel_note(tick, 0, "round the crosshair", edge, 0, NULL);
            return heel_body_slide(tick, radius, from, vec3_add(from, step));
        }
    }
    return to;
}
