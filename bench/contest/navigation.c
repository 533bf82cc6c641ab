// The loops that need Detour: nearest points, paths, and heel's own projection methods with their
// queries answered by Embree and Detour.
#include "workloads/navigation.h"
#include "contest/detour.h"
#include "contest/embree.h"
#include "contest/peer.h"
#include "math/vec3.h"
#include "support/alloc.h"

#include <stdlib.h>

// In centimetres.
static const float POINT_TOLERANCE = 0.1f;
static const float EQS_SPACING = 100;
static const float PATH_TOLERANCE = 100;
// Both choose a corridor by the middles of its edges, which is not always the shortest.
static const float PATH_FACTOR = 1.25f;

typedef struct Engine {
    Detour *detour;
    void *embree;
} Engine;

static void *create(const HeelWorldDef *level, const PeerNavmesh *navmesh) {
    Detour *detour = detour_create(&navmesh->def, navmesh->cell_size, navmesh->cell_height);
    if (!detour) {
        return NULL;
    }
    Engine *engine = allocate(1, sizeof *engine);
    *engine = (Engine){detour, embree_create_floors(level)};
    return engine;
}

static void destroy(void *state) {
    Engine *engine = state;
    detour_destroy(engine->detour);
    embree_peer.destroy(engine->embree);
    free(engine);
}

static void run_nearest(void *state, const Queries *queries, Answers *answers) {
    const Detour *detour = ((Engine *)state)->detour;
    for (uint32_t i = 0; i < answers->count; i++) {
        HeelNavPoint *place = &answers->places[i];
        bool found = detour_nearest(detour, queries->nav_points[i], NAV_EXTENT, &place->position);
        place->polygon = found ? 0 : HEEL_NO_POLYGON;
    }
}

static bool in_box(HeelVec3 place, HeelVec3 centre, HeelVec3 extent) {
    HeelVec3 gap = vec3_sub(place, centre);
    return fabsf(gap.x) <= extent.x && fabsf(gap.y) <= extent.y && fabsf(gap.z) <= extent.z;
}

// Whether heel has a place too, no more than `tolerance` further from `point`.
static bool matches(HeelNavPoint ours, HeelNavPoint theirs, HeelVec3 point, float tolerance) {
    return ours.polygon != HEEL_NO_POLYGON &&
           vec3_distance(ours.position, point) <= vec3_distance(theirs.position, point) + tolerance;
}

// Detour's point is often not the nearest, and may be outside the box. So it must find one
// wherever heel does, and where it is in the box heel's must be as near.
static uint32_t count_different_places(const Queries *queries, const Answers *ours,
                                       const Answers *theirs) {
    uint32_t different = 0;
    for (uint32_t i = 0; i < ours->count; i++) {
        HeelVec3 point = queries->nav_points[i];
        if (theirs->places[i].polygon == HEEL_NO_POLYGON) {
            different += ours->places[i].polygon != HEEL_NO_POLYGON;
        } else if (in_box(theirs->places[i].position, point, NAV_EXTENT)) {
            different += !matches(ours->places[i], theirs->places[i], point, POINT_TOLERANCE);
        }
    }
    return different;
}

static HeelPathStatus find_path(void *context, HeelNavPoint from, HeelNavPoint to, HeelPath *path) {
    return detour_path(((Engine *)context)->detour, from, to, path);
}

static void run_paths(void *state, const Queries *queries, Answers *answers) {
    run_journeys(find_path, state, &queries->journeys[ALL_GOALS], answers);
}

static void run_reachable(void *state, const Queries *queries, Answers *answers) {
    run_journeys(find_path, state, &queries->journeys[REACHABLE_GOALS], answers);
}

static void run_unreachable(void *state, const Queries *queries, Answers *answers) {
    run_journeys(find_path, state, &queries->journeys[UNREACHABLE_GOALS], answers);
}

// The verdicts must be the same, and heel's complete paths not much longer.
static uint32_t count_different_paths(const Queries *queries, const Answers *ours,
                                      const Answers *theirs) {
    (void)queries;
    uint32_t different = 0;
    for (uint32_t i = 0; i < ours->count; i++) {
        PathAnswer our = ours->paths[i];
        PathAnswer their = theirs->paths[i];
        different += our.status != their.status ||
                     (our.status == HEEL_PATH_COMPLETE &&
                      our.length > their.length * PATH_FACTOR + PATH_TOLERANCE);
    }
    return different;
}

static bool down_first(void *context, HeelVec3 origin, float length, HeelDownHit *hit) {
    return embree_down_first(((Engine *)context)->embree, origin, length, hit);
}

static uint32_t down_all(void *context, HeelVec3 origin, float length, HeelHitMode mode,
                         HeelDownHit *hits, uint32_t capacity) {
    (void)mode;
    return embree_down_all(((Engine *)context)->embree, origin, length, hits, capacity);
}

// The table promises a place within the box.
static bool nav_nearest(void *context, HeelVec3 point, HeelVec3 extent, HeelNavPoint *nearest) {
    *nearest = (HeelNavPoint){0};
    return detour_nearest(((Engine *)context)->detour, point, extent, &nearest->position) &&
           in_box(nearest->position, point, extent);
}

static void run_projection(void *state, const Queries *queries, Answers *answers) {
    const HeelQueries table = {.size = sizeof table,
                               .context = state,
                               .down_first = down_first,
                               .down_all = down_all,
                               .nav_nearest = nav_nearest};
    embree_flush_denormals(true);
    run_methods(&table, queries, answers);
    embree_flush_denormals(false);
}

static bool same_target(HeelDownHit ours, HeelDownHit theirs) {
    return ours.object == theirs.object && fabsf(ours.z - theirs.z) <= POINT_TOLERANCE;
}

// `simple` and `complex` must agree. Another item of `eqs` may win where Detour's point differs.
static uint32_t count_different_targets(const Queries *queries, const Answers *ours,
                                        const Answers *theirs) {
    uint32_t different = 0;
    for (size_t i = 0; i < ours->count; i++) {
        bool same_rays = same_target(ours->hits[2 * i], theirs->hits[2 * i]) &&
                         same_target(ours->hits[2 * i + 1], theirs->hits[2 * i + 1]);
        bool as_good =
            theirs->places[i].polygon == HEEL_NO_POLYGON ||
            matches(ours->places[i], theirs->places[i], queries->nav_points[i], EQS_SPACING);
        different += !(same_rays && as_good);
    }
    return different;
}

static const PeerLoop loops[] = {
    {"nearest", "Detour findNearestPoly", run_nearest, count_different_places},
    {"path", "Detour findPath and its corners", run_paths, count_different_paths},
    {"path_reachable", "Detour findPath and its corners", run_reachable, count_different_paths},
    {"path_unreachable", "Detour findPath and its corners", run_unreachable, count_different_paths},
    {"projection", "Embree and Detour", run_projection, count_different_targets},
    {0},
};

const Peer detour_peer = {create, destroy, loops};
