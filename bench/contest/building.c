// Embree builds just one scene, at medium quality, on buffers that are ready beforehand and are not
// counted. heel builds all that it has, and copies what it needs.
#include "contest/building.h"

#include "base/memory.h"
#include "contest/embree_mesh.h"
#include "contest/race.h"
#include "support/alloc.h"

#include <string.h>

// An allocator that keeps each block's size in front of it.
typedef struct Meter {
    HeelAllocator inner;
    size_t bytes;
} Meter;

enum { METER_HEADER = 64 };

static void *metered_allocate(void *context, size_t size, size_t alignment) {
    Meter *meter = context;
    uint8_t *block = meter->inner.allocate(meter->inner.context, size + METER_HEADER, alignment);
    if (!block) {
        return NULL;
    }
    memcpy(block, &size, sizeof size);
    meter->bytes += size;
    return block + METER_HEADER;
}

static void metered_release(void *context, void *memory) {
    Meter *meter = context;
    uint8_t *block = (uint8_t *)memory - METER_HEADER;
    size_t size;
    memcpy(&size, block, sizeof size);
    meter->bytes -= size;
    meter->inner.release(meter->inner.context, block);
}

static BuildCost build_ours(HeelWorldDef level) {
    Meter meter = {heel_allocator_or_default(level.allocator), 0};
    level.allocator = &(HeelAllocator){metered_allocate, metered_release, &meter};
    HeelWorld *world;
    double start = thread_nanoseconds();
    if (heel_world_create(&level, &world) != HEEL_OK) {
        out_of_memory();
    }
    BuildCost cost = {thread_nanoseconds() - start, (double)meter.bytes};
    heel_world_destroy(world);
    return cost;
}

typedef struct EmbreeInput {
    RTCDevice device;
    RTCGeometry mesh;
    double bytes;
} EmbreeInput;

static bool count_bytes(void *context, ssize_t bytes, bool after) {
    (void)after;
    ((EmbreeInput *)context)->bytes += (double)bytes;
    return true;
}

static void embree_prepare(EmbreeInput *input, const HeelWorldDef *level) {
    input->device = rtcNewDevice("threads=1");
    input->mesh = embree_mesh(input->device, level, triangle_stops_sweeps);
    rtcSetDeviceMemoryMonitorFunction(input->device, count_bytes, input);
}

static BuildCost build_theirs(EmbreeInput *input) {
    input->bytes = 0;
    double start = thread_nanoseconds();
    RTCScene scene = rtcNewScene(input->device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_MEDIUM);
    rtcAttachGeometry(scene, input->mesh);
    rtcCommitScene(scene);
    BuildCost cost = {thread_nanoseconds() - start, input->bytes};
    rtcReleaseScene(scene);
    return cost;
}

Building building_race(const HeelWorldDef *level, const HeelWorldDef *mesh, uint32_t rounds) {
    EmbreeInput input;
    embree_prepare(&input, mesh);
    Building building = {0};
    double our_times[MOST_ROUNDS];
    double their_times[MOST_ROUNDS];
    double ratios[MOST_ROUNDS];
    for (uint32_t round = 0; round < rounds; round++) {
        building.ours = build_ours(*level);
        building.theirs = build_theirs(&input);
        our_times[round] = building.ours.time;
        their_times[round] = building.theirs.time;
        ratios[round] = building.theirs.time / building.ours.time;
    }
    building.ours.time = median(our_times, rounds);
    building.theirs.time = median(their_times, rounds);
    building.ratio = median(ratios, rounds);
    rtcReleaseGeometry(input.mesh);
    rtcReleaseDevice(input.device);
    return building;
}
