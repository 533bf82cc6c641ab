// A plug-in of ABI 1 that touches every table and struct which the host shares with it. Its
// behaviour sends what it finds as messages, which the test holds against the yard's geometry.
#include <heel/plugin.h>

#ifndef CLAIMED_ABI
#define CLAIMED_ABI HEEL_PLUGIN_ABI
#endif

enum { MOST_MESSAGES = 24 };

typedef struct Level {
    float lift;
} Level;

static const HeelSetting level_settings[] = {
    HEEL_NUMBER(Level, lift, "cm", 0, 100, 0, "The target's height above the player's feet."),
    HEEL_SETTINGS_END,
};

static bool project(void *state, const HeelTick *tick, const HeelProjection *projection,
                    HeelVec3 *target) {
    *target = projection->predicted;
    target->z = tick->feet.z + ((const Level *)state)->lift;
    return true;
}

static const HeelMethod level = {.size = sizeof level,
                                 .name = "frozen_level",
                                 .help = "The predicted location, level with the player.",
                                 .settings = level_settings,
                                 .state_size = sizeof(Level),
                                 .project = project};

typedef struct Probe {
    int32_t side;
    const char *method;
    const HeelValue *marks;
    HeelBody body;
    HeelProjector projector;
    HeelRandom random;
    HeelAgent agent;
    HeelMessage *messages;
    uint32_t message_count;
} Probe;

static const char *const sides[] = {"left", "right", NULL};

static const HeelSetting probe_settings[] = {
    HEEL_CHOICE(Probe, side, sides, 0, "Any choice."),
    HEEL_METHOD(Probe, method, "frozen_level", "Gives the target."),
    HEEL_POINTS(Probe, marks, "Any positions."),
    HEEL_SETTINGS_END,
};

static bool create(void *state, const HeelSetup *setup) {
    Probe *probe = state;
    probe->body = setup->body;
    probe->messages = setup->allocate(setup, MOST_MESSAGES, sizeof(HeelMessage));
    return (probe->marks || setup->refuse(setup, NULL, "the probe needs marks")) &&
           probe->messages &&
           setup->create_projector(setup, probe->method, NULL, &probe->projector);
}

static void reset(void *state, const HeelStart *start) {
    ((Probe *)state)->random = heel_random_stream(start->seed, 0);
}

// Whole numbers, so that the last bit of a query may change without moving the frozen golden.
static void tell(Probe *probe, const char *name, float value) {
    probe->messages[probe->message_count++] =
        (HeelMessage){"probe", name, 0, (float)(int32_t)(value + 0.5f)};
}

static void ask_world(Probe *probe, const HeelQueries *queries) {
    const HeelVec3 sky = {300, 0, 1000}, below = {300, 0, 200};
    HeelDownHit hits[2] = {0};
    queries->down_first(queries->context, sky, 2000, hits);
    tell(probe, "first", hits[0].z);
    tell(probe, "all",
         (float)queries->down_all(queries->context, sky, 2000, HEEL_HITS_PER_SURFACE, hits, 2));
    queries->down_batch(queries->context, (const HeelVec3[]){below, sky}, 2, 2000, hits);
    tell(probe, "batch", hits[1].z);
    tell(probe, "line", 800 * queries->line(queries->context, sky, below).fraction);
    tell(probe, "blocked", queries->line_blocked(queries->context, sky, below));
    tell(probe, "sweep", 800 * queries->sweep(queries->context, sky, below, 50).fraction);
}

static void ask_navmesh(Probe *probe, const HeelQueries *queries) {
    HeelNavPoint from = {0};
    queries->nav_nearest(queries->context, (HeelVec3){-900, 0, 0}, (HeelVec3){50, 50, 50}, &from);
    HeelNavPoint to = queries->nav_move(queries->context, from, (HeelVec3){-900, 200, 0});
    tell(probe, "move", to.position.y);
    HeelNavPoint points[8];
    HeelPath path = {.points = points, .capacity = 8};
    HeelPathStatus status = queries->nav_path(queries->context, from, to, &path);
    tell(probe, "path", (float)(status == HEEL_PATH_COMPLETE));
    tell(probe, "end", points[path.count - 1].position.y);
}

static void step(void *state, const HeelTick *tick, HeelFrame *frame) {
    Probe *probe = state;
    probe->message_count = 0;
    if (tick->index == 1) {
        tell(probe, "side", (float)probe->side);
        tell(probe, "mark", heel_value_point(&probe->marks->items[0]).y);
        tell(probe, "radius", probe->body.radius);
        tell(probe, "rate", tick->rate);
        tell(probe, "speed", tick->velocity.x);
        ask_world(probe, tick->queries);
        ask_navmesh(probe, tick->queries);
        heel_count_work(tick, HEEL_WORK_EQS_ITEMS, 5);
    }
    probe->agent = (HeelAgent){.position = tick->feet, .flags = HEEL_AGENT_HAS_TARGET};
    probe->agent.position.y += (float)heel_random_below(&probe->random, 10);
    probe->agent.state = "probing";
    HeelProjection question = {.size = sizeof question, .predicted = tick->feet};
    probe->projector.method->project(probe->projector.state, tick, &question, &probe->agent.target);
    heel_note(tick, 0, "target", probe->agent.target, 0, NULL);
    frame->agents = &probe->agent;
    frame->agent_count = 1;
    frame->messages = probe->messages;
    frame->message_count = probe->message_count;
}

static const HeelBehaviour probe = {.size = sizeof probe,
                                    .name = "frozen_probe",
                                    .help = "Stays beside the player and reports on the level.",
                                    .scored_as = "follow",
                                    .settings = probe_settings,
                                    .state_size = sizeof(Probe),
                                    .create = create,
                                    .reset = reset,
                                    .step = step};

const HeelPlugin *heel_plugin_entry(uint32_t host_abi) {
    (void)host_abi;
    static const HeelMethod *const methods[] = {&level};
    static const HeelBehaviour *const behaviours[] = {&probe};
    static const HeelPlugin plugin = {sizeof plugin, CLAIMED_ABI, methods, 1, behaviours, 1};
    return &plugin;
}
