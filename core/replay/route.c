#include "replay/route.h"

#include "ai/ground/player.h"

// The route strays no further than this from the track, and no leg is shorter.
static const float tolerance = 100;

typedef struct Run {
    const HeelTrackTick *first, *last;
    float length;
} Run;

// Ticks with no island, as in a jump over a gap, do not end a run. The earliest wins a tie.
static Run longest_run(const HeelTrack *track) {
    Run longest = {0}, run = {0};
    for (const HeelTrackTick *tick = track->ticks; tick < track->ticks + track->tick_count;
         tick++) {
        if (tick->island == HEEL_NO_ISLAND) {
            continue;
        }
        if (run.first && tick->island == run.first->island) {
            run =
                (Run){run.first, tick, run.length + plan_distance(run.last->ground, tick->ground)};
        } else {
            run = (Run){tick, tick, 0};
        }
        if (!longest.first || run.length > longest.length) {
            longest = run;
        }
    }
    return longest;
}

// The tick between the two that strays furthest from their line, if any strays too far.
static const HeelTrackTick *furthest_stray(const HeelTrackTick *first, const HeelTrackTick *last) {
    const HeelTrackTick *furthest = NULL;
    float limit = tolerance;
    for (const HeelTrackTick *tick = first + 1; tick < last; tick++) {
        float stray = distance_to_segment(tick->ground, first->ground, last->ground);
        if (stray > limit && tick->island != HEEL_NO_ISLAND) {
            furthest = tick;
            limit = stray;
        }
    }
    return furthest;
}

// Douglas-Peucker, one waypoint at a time so that it needs no stack.
static const HeelTrackTick *next_waypoint(const HeelTrackTick *from, const HeelTrackTick *last) {
    for (const HeelTrackTick *split; (split = furthest_stray(from, last)) != NULL;) {
        last = split;
    }
    return last;
}

uint32_t heel_derive_route(const HeelTrack *track, const HeelNavmesh *navmesh,
                           HeelVec3 route[HEEL_MAX_ROUTE]) {
    Run run = longest_run(track);
    uint32_t count = 0;
    const HeelTrackTick *tick = run.first;
    while (tick && count < HEEL_MAX_ROUTE) {
        HeelNavPoint place;
        if (heel_navmesh_nearest(navmesh, tick->ground, NAV_EXTENT, &place) &&
            (count == 0 || plan_distance(place.position, route[count - 1]) >= tolerance)) {
            route[count++] = place.position;
        }
        tick = tick < run.last ? next_waypoint(tick, run.last) : NULL;
    }
    return count;
}
