#include "ai/projection/eqs.h"

#include "ai/builtin.h"
#include "ai/ground/player.h"
#include "ai/projection/first_hit.h"

typedef struct Eqs {
    ProjectionRay ray;
    EqsGenerator generator;
    HeelVec3 nav_extent;
    const HeelValue *tests;

    const HeelVec3 *offsets;
    EqsItem *items;
    uint32_t item_count;
    const EqsTest *steps;
    uint32_t step_count;
} Eqs;

static const HeelSetting settings[] = {
    HEEL_INCLUDE(Eqs, ray, heel_projection_ray_settings),
    HEEL_INCLUDE(Eqs, generator, heel_eqs_generator_settings),
    HEEL_EXTENT(Eqs, nav_extent, 50, 50, 500, "The box in which an item looks for the navmesh."),
    HEEL_GROUPS(Eqs, tests, heel_eqs_test_settings,
                "Filters and scores, run in order. The default is the distance alone."),
    HEEL_SETTINGS_END,
};

static bool create(void *state, const HeelSetup *setup) {
    Eqs *eqs = state;
    eqs->offsets = heel_eqs_generate(&eqs->generator, setup, &eqs->item_count);
    eqs->steps = eqs->offsets ? heel_eqs_read_tests(eqs->tests, setup, &eqs->step_count) : NULL;
    eqs->items = eqs->steps ? setup->allocate(setup, eqs->item_count, sizeof *eqs->items) : NULL;
    return eqs->items != NULL;
}

static void project_items(const Eqs *eqs, const EqsQuery *query) {
    const HeelQueries *queries = query->tick->queries;
    for (uint32_t i = 0; i < query->count; i++) {
        EqsItem *item = &query->items[i];
        HeelVec3 point = vec3_add(query->origin, eqs->offsets[i]);
        item->cost = 0;
        item->rejection = NULL;
        if (!queries->nav_nearest(queries->context, point, eqs->nav_extent, &item->place)) {
            item->place.position = point;
            item->rejection = "no navmesh nearby";
        }
    }
    heel_count_work(query->tick, HEEL_WORK_EQS_ITEMS, query->count);
}

static void note_items(const EqsQuery *query, uint32_t agent, uint32_t best) {
    heel_note(query->tick, agent, "origin", query->origin, 0, NULL);
    for (uint32_t i = 0; i < query->count; i++) {
        const EqsItem *item = &query->items[i];
        const char *why = item->rejection ? item->rejection : "another item scored better";
        heel_note(query->tick, agent, "item", item->place.position, item->cost,
                  i == best ? NULL : why);
    }
}

static bool project(void *state, const HeelTick *tick, const HeelProjection *projection,
                    HeelVec3 *target) {
    const Eqs *eqs = state;
    HeelDownHit first;
    if (!heel_first_hit(&eqs->ray, tick, projection, &first)) {
        return false;
    }
    HeelVec3 ground = heel_player_ground(tick);
    EqsQuery query = {tick, vec3_at_height(projection->predicted, ground.z), ground, eqs->items,
                      eqs->item_count};
    project_items(eqs, &query);
    for (uint32_t i = 0; i < eqs->step_count; i++) {
        heel_eqs_run_test(&eqs->steps[i], &query);
    }
    uint32_t best = heel_eqs_best(query.items, query.count);
    if (tick->observer) {
        note_items(&query, projection->agent, best);
    }
    if (best < query.count) {
        *target = query.items[best].place.position;
    }
    return best < query.count;
}

const HeelMethod heel_eqs_method = {
    .size = sizeof(HeelMethod),
    .name = "eqs",
    .help = "The best navigable point round the prediction, starting from the player's height.",
    .settings = settings,
    .state_size = sizeof(Eqs),
    .project = project,
    .create = create,
};
