#include "rules.h"

#include "math/vec3.h"

#define REACH 25000.0f
#define TOLERANCE 500.0f

enum { MAX_HITS = 64 };

const char *const rule_names[RULE_COUNT] = {"no hit",
                                            "ray's top",
                                            "ray's bottom",
                                            "landscape",
                                            "ground zero",
                                            "second ray",
                                            "per surface",
                                            "inclusive tolerance",
                                            "tie",
                                            "fallback to the first",
                                            "fallback to the last",
                                            "fallback tie"};

typedef struct Column {
    HeelDownHit hits[MAX_HITS];
    uint32_t count;
    float ground, location;
} Column;

static float gap(const Column *column, uint32_t index) {
    return fabsf(column->hits[index].z - column->location);
}

// The count of hits if none is within the tolerance.
static uint32_t nearest_kept(const Column *column, float tolerance) {
    uint32_t best = column->count;
    for (uint32_t i = 0; i < column->count; i++) {
        if (fabsf(column->hits[i].z - column->ground) <= tolerance &&
            (best == column->count || gap(column, i) < gap(column, best))) {
            best = i;
        }
    }
    return best;
}

static void count_selection(uint32_t *counts, const Column *column) {
    uint32_t last = column->count - 1;
    uint32_t best = nearest_kept(column, TOLERANCE);
    bool is_inner = best > 0 && best < last;
    if (best < column->count) {
        counts[RULE_SECOND_RAY] += best > 0;
        counts[RULE_PER_SURFACE] +=
            best > 0 && column->hits[best].object == column->hits[best - 1].object;
        counts[RULE_TOLERANCE_INCLUSIVE] +=
            is_inner && nearest_kept(column, TOLERANCE - 0.001f) == column->count;
        counts[RULE_TIE] += best < last && gap(column, best) == gap(column, best + 1);
    } else if (last > 1) {
        counts[RULE_FALLBACK_FIRST] += gap(column, 0) < gap(column, last);
        counts[RULE_FALLBACK_LAST] += gap(column, 0) > gap(column, last);
        counts[RULE_FALLBACK_TIE] += gap(column, 0) == gap(column, last);
    }
}

static void count_query(uint32_t *counts, const HeelWorld *world, HeelVec3 feet,
                        HeelVec3 predicted) {
    Column column = {.ground = feet.z, .location = feet.z + 88};
    HeelDownHit ground;
    if (heel_world_down_first(world, vec3_at_height(feet, column.location), REACH, &ground)) {
        column.ground = ground.z;
    }
    column.count = heel_world_down_all(world, vec3_raise(predicted, REACH), 2 * REACH,
                                       HEEL_HITS_PER_SURFACE, column.hits, MAX_HITS);
    if (column.count == 0) {
        counts[RULE_NO_HIT]++;
        return;
    }
    HeelDownHit first = column.hits[0];
    counts[RULE_RAY_TOP] += first.z - predicted.z > REACH - 100;
    counts[RULE_RAY_BOTTOM] += predicted.z - first.z > REACH - 100;
    if (first.kind == HEEL_SOLID) {
        count_selection(counts, &column);
    } else {
        uint32_t best = nearest_kept(&column, TOLERANCE);
        counts[first.kind == HEEL_LANDSCAPE ? RULE_LANDSCAPE : RULE_GROUND_ZERO] +=
            best > 0 && best < column.count;
    }
}

void count_rules(uint32_t counts[RULE_COUNT], const HeelWorld *world,
                 const HeelTrajectory *trajectory) {
    for (uint32_t i = 1; i < trajectory->sample_count; i++) {
        const HeelSample *sample = &trajectory->samples[i];
        float strides = (float)(0.5 / (sample->time - sample[-1].time));
        HeelVec3 stride = vec3_sub(sample->feet, sample[-1].feet);
        count_query(counts, world, sample->feet, vec3_add_scaled(sample->feet, stride, strides));
    }
}
