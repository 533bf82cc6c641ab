// The tests of an environment query. Scores are centimetres and are not normalised, so an item's
// cost does not depend on the other items.
#include "ai/ground/player.h"
#include "ai/projection/eqs.h"

enum { TEST_DISTANCE, TEST_VISIBLE, TEST_PATH_EXISTS, TEST_PATH_LENGTH };
enum { USE_BOTH, USE_FILTER, USE_SCORE };

#define NO_LIMIT 1e9

static const char *const test_names[] = {"distance", "visible", "path_exists", "path_length", NULL};
static const char *const uses[] = {"both", "filter", "score", NULL};

const HeelSetting heel_eqs_test_settings[] = {
    HEEL_CHOICE(EqsTest, test, test_names, TEST_DISTANCE,
                "Distance from the origin; in sight of the player; on the player's island; or the "
                "length of the path from the player."),
    HEEL_CHOICE(EqsTest, use, uses, USE_BOTH,
                "A filter drops items that fail; a score adds to their cost."),
    HEEL_NUMBER(EqsTest, min, "cm", 0, NO_LIMIT, 0, "A shorter length fails."),
    HEEL_NUMBER(EqsTest, max, "cm", 0, NO_LIMIT, NO_LIMIT, "A longer length fails."),
    HEEL_NUMBER(EqsTest, weight, "", -1e6, 1e6, 1,
                "Multiplies a length. For a test of yes or no, it is the cost of a no."),
    HEEL_SETTINGS_END,
};

const EqsTest *heel_eqs_read_tests(const HeelValue *given, const HeelSetup *setup,
                                   uint32_t *count) {
    *count = given ? given->count : 1;
    EqsTest *tests = setup->allocate(setup, *count, sizeof *tests);
    for (uint32_t i = 0; tests && i < *count; i++) {
        const HeelValue *group = given ? &given->items[i] : NULL;
        setup->read_defaults(heel_eqs_test_settings, &tests[i]);
        setup->read_values(heel_eqs_test_settings, group, &tests[i]);
        if (tests[i].min > tests[i].max) {
            setup->refuse(setup, group, "an EQS test's \"min\" is above its \"max\"");
            return NULL;
        }
    }
    return tests;
}

float heel_eqs_distance_weight(const EqsTest *tests, uint32_t count) {
    float weight = 0;
    for (const EqsTest *test = tests; test < tests + count; test++) {
        if (test->use != USE_FILTER && test->weight < 0) {
            return 0;
        }
        weight += test->use != USE_FILTER && test->test == TEST_DISTANCE ? test->weight : 0;
    }
    return weight;
}

void heel_eqs_score_distance(EqsItem *items, uint32_t count, HeelVec3 origin, float weight) {
    for (uint32_t i = 0; i < count; i++) {
        items[i].cost += weight * vec3_distance(items[i].place.position, origin);
    }
}

uint32_t heel_eqs_best(const EqsItem *items, uint32_t count) {
    uint32_t best = count;
    for (uint32_t i = 0; i < count; i++) {
        if (!items[i].rejection && (best == count || items[i].cost < items[best].cost)) {
            best = i;
        }
    }
    return best;
}

static void apply(const EqsTest *test, EqsItem *item, float score, const char *failure) {
    if (test->use != USE_SCORE) {
        item->rejection = failure;
    }
    if (test->use != USE_FILTER) {
        item->cost += test->weight * score;
    }
}

static void apply_length(const EqsTest *test, EqsItem *item, float length, const char *failure) {
    apply(test, item, length, length < test->min || length > test->max ? failure : NULL);
}

static void apply_verdict(const EqsTest *test, EqsItem *item, bool passed, const char *failure) {
    apply(test, item, passed ? 0.0f : 1.0f, passed ? NULL : failure);
}

static bool in_sight(const HeelTick *tick, HeelVec3 point) {
    return !tick->queries->line_blocked(tick->queries->context, player_location(tick),
                                        vec3_raise(point, tick->half_height));
}

static void test_path_length(const EqsTest *test, const HeelTick *tick, HeelNavPoint player,
                             EqsItem *item) {
    HeelNavPoint corners[2];
    HeelPath path = {.points = corners, .capacity = 2};
    if (item->place.island == player.island &&
        tick->queries->nav_path(tick->queries->context, player, item->place, &path) ==
            HEEL_PATH_COMPLETE) {
        apply_length(test, item, path.length, "path length out of range");
    } else {
        apply(test, item, HEEL_MAX_COORDINATE, "no path from the player");
    }
}

static bool find_player(EqsQuery *query) {
    if (!query->sought_player) {
        query->sought_player = true;
        query->found_player = nav_near(query->tick, query->player_ground, &query->player);
    }
    return query->found_player;
}

void heel_eqs_run_test(const EqsTest *test, EqsQuery *query) {
    const HeelTick *tick = query->tick;
    bool unlimited = test->min == 0 && test->max == (float)NO_LIMIT;
    if (test->test == TEST_DISTANCE && test->use != USE_FILTER && unlimited) {
        heel_eqs_score_distance(query->items, query->count, query->origin, test->weight);
        return;
    }
    bool needs_player = test->test == TEST_PATH_EXISTS || test->test == TEST_PATH_LENGTH;
    if (needs_player && !find_player(query)) {
        return; // With the player off the navmesh, paths say nothing about any item.
    }
    for (EqsItem *item = query->items; item < query->items + query->count; item++) {
        HeelVec3 position = item->place.position;
        if (item->rejection) {
            continue;
        }
        if (test->test == TEST_DISTANCE) {
            apply_length(test, item, vec3_distance(position, query->origin),
                         "distance out of range");
        } else if (test->test == TEST_VISIBLE) {
            apply_verdict(test, item, in_sight(tick, position), "out of the player's sight");
        } else if (test->test == TEST_PATH_EXISTS) {
            apply_verdict(test, item, item->place.island == query->player.island,
                          "no path from the player");
        } else {
            test_path_length(test, tick, query->player, item);
        }
    }
}
