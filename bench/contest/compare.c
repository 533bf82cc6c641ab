#include "contest/peer.h"
#include "math/vec3.h"

// In centimetres along the query. Bullet finds a contact by iteration, and stops when it is close.
static const float RAY_TOLERANCE = 0.1f;
static const float SWEEP_TOLERANCE = 2;

static bool same_height(HeelDownHit ours, HeelDownHit theirs) {
    if (ours.object == HEEL_NO_OBJECT || theirs.object == HEEL_NO_OBJECT) {
        return ours.object == theirs.object;
    }
    return fabsf(ours.z - theirs.z) <= RAY_TOLERANCE;
}

uint32_t count_different_firsts(const Queries *queries, const Answers *ours,
                                const Answers *theirs) {
    uint32_t different = 0;
    for (uint32_t i = 0; i < queries->count; i++) {
        different += !same_height(ours->firsts[i], theirs->firsts[i]);
    }
    return different;
}

uint32_t count_different_hits(const Queries *queries, const Answers *ours, const Answers *theirs) {
    const HeelDownHit *our_hits = ours->hits;
    const HeelDownHit *their_hits = theirs->hits;
    uint32_t different = 0;
    for (uint32_t i = 0; i < queries->count; i++) {
        bool same = ours->numbers[i] == theirs->numbers[i];
        for (uint32_t hit = 0; same && hit < ours->numbers[i]; hit++) {
            same = same_height(our_hits[hit], their_hits[hit]);
        }
        different += !same;
        our_hits += ours->numbers[i];
        their_hits += theirs->numbers[i];
    }
    return different;
}

// Bullet does not report a sphere that starts inside, so those sweeps are not compared.
static uint32_t count_different_traces(const Queries *queries, const Answers *ours,
                                       const Answers *theirs, float tolerance) {
    uint32_t different = 0;
    for (uint32_t i = 0; i < queries->count; i++) {
        float length = vec3_distance(queries->locations[i], queries->surrounds[i]);
        float apart = fabsf(ours->traces[i].fraction - theirs->traces[i].fraction) * length;
        different += !ours->traces[i].started_inside && !(apart <= tolerance);
    }
    return different;
}

uint32_t count_different_lines(const Queries *queries, const Answers *ours, const Answers *theirs) {
    return count_different_traces(queries, ours, theirs, RAY_TOLERANCE);
}

uint32_t count_different_sweeps(const Queries *queries, const Answers *ours,
                                const Answers *theirs) {
    return count_different_traces(queries, ours, theirs, SWEEP_TOLERANCE);
}
