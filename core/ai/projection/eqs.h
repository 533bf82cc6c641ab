// An environment query: generate items, project them to the navmesh, filter, score, take the best.
#ifndef HEEL_AI_PROJECTION_EQS_H
#define HEEL_AI_PROJECTION_EQS_H

#include "heel/behaviour.h"

typedef struct EqsItem {
    HeelNavPoint place;
    float cost;            // The sum of its scores; the lowest wins.
    const char *rejection; // Why it was dropped, or NULL.
} EqsItem;

typedef struct EqsTest {
    int32_t test, use;
    float min, max, weight;
} EqsTest;

// What the tests of one query share.
typedef struct EqsQuery {
    const HeelTick *tick;
    HeelVec3 origin;
    HeelVec3 player_ground;
    EqsItem *items; // Those being tested now.
    uint32_t count;
    bool sought_player, found_player; // On the navmesh, by the first test that needed it.
    HeelNavPoint player;
} EqsQuery;

typedef struct EqsGenerator {
    int32_t generator;
    float half_size, spacing;
    int32_t ring_points;
} EqsGenerator;

extern const HeelSetting heel_eqs_generator_settings[];
extern const HeelSetting heel_eqs_test_settings[];

// The items' places relative to the origin, which last as long as the behaviour. NULL on failure.
const HeelVec3 *heel_eqs_generate(const EqsGenerator *generator, const HeelSetup *setup,
                                  uint32_t *count);

// Reads the list `given`; NULL stands for the distance score alone. NULL on failure.
const EqsTest *heel_eqs_read_tests(const HeelValue *given, const HeelSetup *setup, uint32_t *count);

// No item costs less than this times its distance from the origin. 0 if a score can be negative.
float heel_eqs_distance_weight(const EqsTest *tests, uint32_t count);

// Filters and scores the items that are left.
void heel_eqs_run_test(const EqsTest *test, EqsQuery *query);

// Adds `weight` times each item's distance from `origin` to its cost.
void heel_eqs_score_distance(EqsItem *items, uint32_t count, HeelVec3 origin, float weight);

// The index of the cheapest item left, the first of equals; `count` if none is left.
uint32_t heel_eqs_best(const EqsItem *items, uint32_t count);

#endif
