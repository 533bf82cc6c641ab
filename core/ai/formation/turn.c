#include "ai/formation/turn.h"

#include "math/trig.h"
#include "math/vec3.h"

const HeelSetting heel_turn_settings[] = {
    HEEL_NUMBER(TurnRule, speed_up_distance, "cm", 1, 100000, 300,
                "A child on the outside speeds up this far before a turn, or half the leg."),
    HEEL_NUMBER(TurnRule, swap_angle, "degrees", 0, 180, 150,
                "At a sharper turn a child turns on the spot and changes side."),
    HEEL_SETTINGS_END,
};

static TurnPath single_point(HeelVec3 offset, bool swaps_side) {
    return (TurnPath){{{"LastPointOfCurrentPath", offset}}, 1, 0, swaps_side};
}

static TurnPath outside_path(const Turn *turn, const TurnRule *rule, float left) {
    HeelVec3 before = plan_left(turn->incoming), after = plan_left(turn->outgoing);
    // In a full about-turn the two normals cancel, and the way round is past the waypoint.
    HeelVec3 past = vec3_scale(turn->incoming, left < 0 ? -1.0f : 1.0f);
    HeelVec3 between = plan_unit_or(vec3_add(before, after), past);
    HeelVec3 last = vec3_scale(before, left);
    float run_up = min_float(rule->speed_up_distance, turn->incoming_length / 2);
    return (TurnPath){{{"SpeedUpPoint", vec3_add_scaled(last, turn->incoming, -run_up)},
                       {"LastPointOfCurrentPath", last},
                       {"IntermediatePoint", vec3_scale(between, left)},
                       {"FirstPointOfNextPath", vec3_scale(after, left)}},
                      MAX_TURN_POINTS,
                      run_up,
                      false};
}

// The two offset lines meet |left| x tan(half the turn) before the waypoint.
static TurnPath inside_path(const Turn *turn, float left, float cosine, float sine) {
    float limit = min_float(turn->incoming_length, turn->outgoing_length) / 2;
    float setback = cosine > -1 ? min_float(left * sine / (1 + cosine), limit) : limit;
    HeelVec3 beside = vec3_scale(plan_left(turn->incoming), left);
    return single_point(vec3_add_scaled(beside, turn->incoming, -setback), false);
}

TurnPath heel_turn_path(const Turn *turn, const TurnRule *rule, float left) {
    float cosine = clamp_float(plan_dot(turn->incoming, turn->outgoing), -1, 1);
    float sine = plan_cross(turn->incoming, turn->outgoing); // Positive in a left turn.
    HeelVec3 beside = vec3_scale(plan_left(turn->incoming), left);
    if (turn->outgoing_length == 0 || left == 0) {
        return single_point(beside, false);
    }
    if (cosine < heel_cos(rule->swap_angle)) {
        return single_point(beside, true);
    }
    bool about_turn = sine == 0 && cosine < 0; // Taken as a left turn.
    bool outside = about_turn ? left < 0 : left * sine < 0;
    return outside ? outside_path(turn, rule, left) : inside_path(turn, left, cosine, sine);
}
