// libheel in a game that has a level of its own: here, an endless floor at z = 0.
#include <heel/behaviour.h>

#include <math.h>
#include <stdio.h>

typedef struct Arena {
    _Alignas(64) unsigned char bytes[1 << 20];
    size_t used;
} Arena;

static void *arena_allocate(void *context, size_t size, size_t alignment) {
    Arena *arena = context;
    size_t start = (arena->used + alignment - 1) & ~(alignment - 1);
    if (size > sizeof arena->bytes - start) {
        return NULL;
    }
    arena->used = start + size;
    return arena->bytes + start;
}

static void arena_release(void *context, void *memory) {
    (void)context, (void)memory; // The whole arena goes at once.
}

static bool floor_below(void *context, HeelVec3 origin, float length, HeelDownHit *hit) {
    (void)context;
    *hit = (HeelDownHit){.z = 0, .object = 0, .kind = HEEL_LANDSCAPE};
    return origin.z >= 0 && origin.z <= length;
}

static bool floor_nearest(void *context, HeelVec3 point, HeelVec3 extent, HeelNavPoint *nearest) {
    (void)context;
    *nearest = (HeelNavPoint){.position = {point.x, point.y, 0}};
    return fabsf(point.z) <= extent.z;
}

static HeelNavPoint floor_move(void *context, HeelNavPoint from, HeelVec3 to) {
    (void)context;
    from.position = (HeelVec3){to.x, to.y, 0};
    return from;
}

static HeelPathStatus floor_path(void *context, HeelNavPoint from, HeelNavPoint to,
                                 HeelPath *path) {
    (void)context;
    const HeelNavPoint corners[] = {from, to};
    for (path->count = 0; path->count < 2 && path->count < path->capacity; path->count++) {
        path->points[path->count] = corners[path->count];
    }
    float x = to.position.x - from.position.x, y = to.position.y - from.position.y;
    path->length = sqrtf(x * x + y * y);
    path->truncated = path->count < 2;
    return HEEL_PATH_COMPLETE;
}

// The player walks 900 cm along +X in three seconds, then waits for three.
static HeelVec3 play(HeelInstance *dog) {
    // These are all that a follower with the method "simple" asks for.
    const HeelQueries queries = {.size = sizeof queries,
                                 .down_first = floor_below,
                                 .nav_nearest = floor_nearest,
                                 .nav_move = floor_move,
                                 .nav_path = floor_path};
    HeelTick tick = {.size = sizeof tick, .rate = 30, .half_height = 88, .queries = &queries};
    heel_instance_reset(dog, &(HeelStart){.size = sizeof(HeelStart), .seed = 1});
    HeelVec3 position = {0, 0, 0};
    for (; tick.index < 180; tick.index++) {
        tick.velocity.x = tick.index < 90 ? 300.0f : 0.0f;
        tick.feet.x += tick.velocity.x / tick.rate;
        position = heel_instance_step(dog, &tick)->agents[0].position;
    }
    return position;
}

int main(void) {
    static Arena arena;
    const HeelAllocator allocator = {arena_allocate, arena_release, &arena};
    // The same names and values as in a scenario file.
    const HeelValue values[] = {{.name = "method", .kind = HEEL_VALUE_TEXT, .text = "simple"},
                                {.name = "speed", .kind = HEEL_VALUE_NUMBER, .number = 450}};
    const HeelValue settings = {.kind = HEEL_VALUE_GROUP, .items = values, .count = 2};

    HeelInstanceDef def = heel_default_instance_def();
    def.type = "follow";
    def.settings = &settings;
    def.allocator = &allocator;
    HeelInstance *dog;
    HeelProblem problem;
    if (heel_instance_create(&def, &dog, &problem) != HEEL_OK) {
        fprintf(stderr, "no dog: %s\n", problem.message);
        return 1;
    }
    size_t used_before = arena.used;
    HeelVec3 position = play(dog);
    printf("dog at %.0f %.0f %.0f\n", (double)position.x, (double)position.y, (double)position.z);
    printf("%zu bytes to create, %zu to step\n", used_before, arena.used - used_before);
    heel_instance_destroy(dog);
    return 0;
}
