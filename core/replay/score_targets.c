// Metrics of targets: those of projections, and enemies' points.
#include "replay/scorer.h"

static const float same_floor_within = 100;
static const float wall_probe_radius = 30;

static const TargetSurvey *survey_target(Scorer *scorer, uint32_t index) {
    TargetSurvey *survey = &scorer->histories[index].target;
    HeelVec3 target = scorer->frame->agents[index].target;
    if (survey->known && vec3_equal(survey->position, target)) {
        return survey;
    }
    const HeelWorld *world = scorer->scene->world;
    *survey = (TargetSurvey){true, target, heel_island_at(scorer, target), false, false};
    if (scorer->type == SCORED_SURROUND) {
        HeelVec3 centre = vec3_raise(target, scorer->half_height);
        survey->in_wall = heel_world_sweep(world, centre, centre, wall_probe_radius).hit;
    } else {
        survey->floating = !heel_surface_near(world, target);
    }
    return survey;
}

static void score_navigation(Scorer *scorer, const TargetSurvey *target) {
    tally_event(scorer, METRIC_OFF_NAV_RATE, target->island == HEEL_NO_ISLAND);
    if (scorer->player->island != HEEL_NO_ISLAND) {
        tally_event(scorer, METRIC_UNREACHABLE_RATE, target->island != scorer->player->island);
    }
}

static void score_projected_target(Scorer *scorer, uint32_t index) {
    const HeelAgent *agent = &scorer->frame->agents[index];
    const TargetSurvey *previous = &scorer->histories[index].target;
    if (previous->known && agent_is(agent, HEEL_AGENT_PREDICTED)) {
        tally_measure(scorer, METRIC_TARGET_JUMP_MEAN,
                      vec3_distance(previous->position, agent->target));
    }
    const TargetSurvey *target = survey_target(scorer, index);
    tally_event(scorer, METRIC_FLOATING_RATE, target->floating);
    score_navigation(scorer, target);
    if (scorer->player->future_in_sight) {
        tally_event(scorer, METRIC_WALLED_RATE, heel_walled_from_player(scorer, agent->target));
    }
}

void heel_score_projection(Scorer *scorer) {
    const HeelTrackTick *player = scorer->player;
    if (!player->has_future) {
        return;
    }
    tally_event(scorer, METRIC_JUDGED, player->judged);
    tally_event(scorer, METRIC_JUDGED_RATE, player->judged);
    for (uint32_t i = 0; i < scorer->frame->agent_count; i++) {
        const HeelAgent *agent = &scorer->frame->agents[i];
        if (agent_is(agent, HEEL_AGENT_ABSENT)) {
            continue;
        }
        bool has_target = agent_is(agent, HEEL_AGENT_HAS_TARGET);
        HeelVec3 target = has_target ? agent->target : player->ground;
        tally_event(scorer, METRIC_NO_TARGET_RATE, !has_target);
        tally_measure(scorer, METRIC_MISS_MEAN, vec3_distance(target, player->future_ground));
        if (player->judged) {
            tally_event(scorer, METRIC_WRONG_FLOOR_RATE,
                        !has_target || fabsf(target.z - player->future_feet.z) > same_floor_within);
        }
        if (has_target) {
            score_projected_target(scorer, i);
        }
    }
}

void heel_score_points(Scorer *scorer) {
    for (uint32_t i = 0; i < scorer->frame->agent_count; i++) {
        const HeelAgent *agent = &scorer->frame->agents[i];
        if (agent_is(agent, HEEL_AGENT_ABSENT)) {
            continue;
        }
        tally_event(scorer, METRIC_NO_TARGET_RATE, !agent_is(agent, HEEL_AGENT_HAS_TARGET));
        tally_event(scorer, METRIC_FALLBACK_RATE, agent_is(agent, HEEL_AGENT_FALLBACK));
        if (agent_is(agent, HEEL_AGENT_HAS_TARGET)) {
            const TargetSurvey *point = survey_target(scorer, i);
            score_navigation(scorer, point);
            tally_event(scorer, METRIC_IN_WALL_RATE, point->in_wall);
            tally_event(scorer, METRIC_WALLED_RATE, heel_walled_from_player(scorer, agent->target));
        }
    }
}
