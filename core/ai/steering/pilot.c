#include "ai/steering/pilot.h"

// Tried in turn. A coarse lattice reaches far, and a fine one finds doors.
static const struct {
    float spacing; // In body radii.
    uint32_t nodes;
} lattices[] = {{6, DETOUR_NODES / 4}, {2.4f, DETOUR_NODES}, {14, DETOUR_NODES / 4}};
enum { LATTICES = sizeof lattices / sizeof lattices[0] };

static const float patience_seconds = 0.25f;
static const float retry_seconds = 5;

static void note_progress(Pilot *pilot, float distance) {
    pilot->nearest = distance;
    pilot->stalled_ticks = 0;
    pilot->searches = 0;
}

void heel_pilot_reset(Pilot *pilot) {
    pilot->detour.status = DETOUR_NONE;
    note_progress(pilot, INFINITY);
}

static void search(Pilot *pilot, const HeelTick *tick, float radius, HeelVec3 position,
                   HeelVec3 goal) {
    Detour *detour = &pilot->detour;
    uint32_t rounds = pilot->searches / LATTICES;
    float due = patience_seconds + (float)rounds * retry_seconds;
    if (detour->status != DETOUR_SEARCHING && pilot_stalled_seconds(pilot, tick) >= due) {
        uint32_t turn = pilot->searches++ % LATTICES;
        heel_detour_begin(detour, position, goal, radius * lattices[turn].spacing,
                          lattices[turn].nodes);
    }
    if (detour->status == DETOUR_SEARCHING) {
        heel_detour_search(detour, tick, radius);
    }
}

// A detour lasts until the trail is in reach again, or the body comes to its end.
static HeelVec3 next_point(Pilot *pilot, const HeelTick *tick, float radius, HeelVec3 position,
                           HeelVec3 goal, CrumbTrail *trail) {
    Detour *detour = &pilot->detour;
    CrumbTrail *way = &detour->way;
    bool way_ended = detour->status == DETOUR_FOUND && way->next == way->count &&
                     vec3_distance(position, way->aim) < radius;
    if ((trail && heel_trail_advance(trail, tick, radius, position)) || way_ended) {
        heel_pilot_reset(pilot);
    }
    if (detour->status == DETOUR_FOUND) {
        if (heel_trail_advance(way, tick, radius, position)) {
            note_progress(pilot, INFINITY);
        }
        heel_note(tick, 0, "detour", way->aim, 0, NULL);
        return way->aim;
    }
    if (trail) {
        heel_note(tick, 0, "trail", trail->aim, 0, NULL);
    }
    return trail ? trail->aim : goal;
}

SteeringGoal heel_pilot_aim(Pilot *pilot, const HeelTick *tick, float radius, HeelVec3 position,
                            SteeringGoal goal, CrumbTrail *trail) {
    pilot->direct = heel_body_passes(tick, radius, position, goal.position);
    heel_note(tick, 0, "target", goal.position, 0, pilot->direct ? NULL : "the way is blocked");
    if (pilot->direct) {
        heel_pilot_reset(pilot);
        if (trail) { // If the goal goes out of reach, the trail starts where it was last seen.
            trail->aim = goal.position;
            trail->next = trail->count - 1;
        }
        return goal;
    }
    HeelVec3 point = next_point(pilot, tick, radius, position, goal.position, trail);
    float distance = vec3_distance(position, point);
    // Once it has had to search, what blind steering gains along a wall is no progress.
    if (pilot->searches == 0 && distance < pilot->nearest - radius) {
        note_progress(pilot, distance);
    } else {
        pilot->stalled_ticks++;
    }
    search(pilot, tick, radius, position, goal.position);
    if (pilot->detour.status == DETOUR_SEARCHING) {
        return (SteeringGoal){.position = pilot->detour.origin};
    }
    return (SteeringGoal){.position = point, .on_the_way = true};
}
