#include "ai/builtin.h"
#include "ai/ground/crowd.h"
#include "ai/ground/player.h"
#include "ai/surround/enemy.h"

typedef struct Surround {
    int32_t count;
    EnemyRule rule;
    Crowd crowd;
    Enemy *enemies;
    HeelAgent *agents;
} Surround;

static const HeelSetting settings[] = {
    HEEL_INTEGER(Surround, count, 1, 10000, 4, "How many enemies."),
    HEEL_INCLUDE(Surround, rule, heel_enemy_settings),
    HEEL_INCLUDE(Surround, crowd, heel_crowd_settings),
    HEEL_SETTINGS_END,
};

static bool create(void *state, const HeelSetup *setup) {
    Surround *surround = state;
    surround->enemies = setup->allocate(setup, (size_t)surround->count, sizeof *surround->enemies);
    surround->agents = setup->allocate(setup, (size_t)surround->count, sizeof *surround->agents);
    return surround->enemies && surround->agents &&
           heel_crowd_create(&surround->crowd, setup, (uint32_t)surround->count) &&
           heel_enemy_rule_prepare(&surround->rule, setup);
}

static void reset(void *state, const HeelStart *start) {
    Surround *surround = state;
    heel_crowd_reset(&surround->crowd);
    for (uint32_t i = 0; i < (uint32_t)surround->count; i++) {
        heel_enemy_reset(&surround->enemies[i], &surround->rule,
                         heel_random_stream(start->seed, i));
    }
}

static void step(void *state, const HeelTick *tick, HeelFrame *frame) {
    Surround *surround = state;
    HeelVec3 ground = heel_player_ground(tick);
    for (uint32_t i = 0; i < (uint32_t)surround->count; i++) {
        surround->agents[i] =
            heel_enemy_step(&surround->enemies[i], &surround->rule, tick, i, ground);
        heel_crowd_enter(&surround->crowd, i, &surround->enemies[i].walker,
                         surround->rule.speed / tick->rate);
    }
    heel_crowd_resolve(&surround->crowd, tick, surround->agents);
    frame->agents = surround->agents;
    frame->agent_count = (uint32_t)surround->count;
}

const HeelBehaviour heel_surround_behaviour = {
    .size = sizeof(HeelBehaviour),
    .name = "surround",
    .help = "Enemies that spread out by each closing in on its own point round the player.",
    .scored_as = "surround",
    .settings = settings,
    .state_size = sizeof(Surround),
    .create = create,
    .reset = reset,
    .step = step,
};
