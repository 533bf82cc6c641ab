#include "base/memory.h"
#include "scenes.h"
#include "shapes.h"
#include "testing.h"

#include <float.h>

static void assert_invalid(HeelWorldDef def) {
    HeelWorld *world = (HeelWorld *)&def;
    assert_int_equal(heel_world_create(&def, &world), HEEL_INVALID);
    assert_null(world);
}

#define assert_invalid_with(valid, field, value) \
    do {                                         \
        HeelWorldDef changed = valid;            \
        changed.field = value;                   \
        assert_invalid(changed);                 \
    } while (0)

TEST(invalid_definitions_are_refused) {
    Level level = {0};
    add_floor(&level, 0, 0, 1, 1, 0, HEEL_SOLID);
    HeelWorldDef def = level_world_def(&level);
    assert_invalid_with(def, size, 0);
    assert_invalid_with(def, vertices, NULL);
    assert_invalid_with(def, indices, NULL);
    assert_invalid_with(def, object_kinds, NULL);
    assert_invalid_with(def, vertex_count, def.vertex_count - 1);
    assert_invalid_with(def, object_count, 0);
    assert_invalid_with(def, triangle_count, UINT32_MAX);
    assert_invalid_with(def, simd, (HeelSimd)99);
    assert_invalid_with(def, object_kinds, &(HeelObjectKind){HEEL_IGNORE + 1});
    const HeelVec3 bad[] = {{NAN, 0, 0}, {0, INFINITY, 0}, {0, 0, -1.001f * HEEL_MAX_COORDINATE}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        level.vertices.items[1] = bad[i];
        assert_invalid(def);
    }
    HeelWorld *world;
    assert_int_equal(heel_world_create(NULL, &world), HEEL_INVALID);
    level_free(&level);
}

static void assert_nothing_met(const HeelWorld *world, HeelVec3 from, HeelVec3 to) {
    HeelDownHit hit;
    assert_false(heel_world_down_first(world, from, 1000, &hit));
    assert_int_equal(heel_world_down_all(world, from, 1000, HEEL_HITS_PER_SURFACE, &hit, 1), 0);
    heel_world_down_batch(world, &from, 1, 1000, &hit);
    assert_int_equal(hit.object, HEEL_NO_OBJECT);
    assert_false(heel_world_line(world, from, to).hit || heel_world_line_blocked(world, to, from));
    assert_false(heel_world_sweep(world, from, to, 30).hit ||
                 heel_world_sweep(world, to, from, 30).hit);
}

TEST(an_empty_world_has_nothing_to_meet) {
    HeelWorldDef def = heel_default_world_def();
    HeelWorld *world;
    assert_int_equal(heel_world_create(&def, &world), HEEL_OK);
    assert_nothing_met(world, vec3(0, 0, 100), vec3(0, 0, -100));
    heel_world_destroy(world);
    heel_world_destroy(NULL);
}

TEST(without_objects_the_largest_level_is_one_solid) {
    const float edge = HEEL_MAX_COORDINATE;
    Level level = {0};
    add_floor(&level, -edge, -edge, edge, edge, -edge, HEEL_IGNORE);
    HeelWorldDef def = level_world_def(&level);
    def.triangle_objects = NULL;
    def.object_kinds = NULL;
    HeelWorld *world;
    assert_int_equal(heel_world_create(&def, &world), HEEL_OK);
    level_free(&level);
    HeelDownHit hit;
    assert_true(heel_world_down_first(world, vec3(edge - 1, -edge, edge), 2 * edge, &hit));
    assert_true(hit.z == -edge && hit.object == 0 && hit.kind == HEEL_SOLID);
    assert_near(heel_world_sweep(world, vec3(5, 9, edge), vec3(5, 9, -edge), edge).fraction, 0.5,
                1e-6);
    heel_world_destroy(world);
}

TEST(queries_that_are_not_numbers_meet_nothing) {
    Level level = {0};
    add_box(&level, vec3(-100, -100, -100), vec3(100, 100, 0), HEEL_SOLID);
    const float bad[] = {NAN, -NAN, INFINITY, -INFINITY, FLT_MAX, -1e20f};
    const HeelVec3 above = {0, 0, 10};
    const HeelVec3 below = {0, 0, -10};
    for (int simd = HEEL_SIMD_SCALAR; simd <= HEEL_SIMD_NEON; simd++) {
        if (!heel_simd_supported((HeelSimd)simd)) {
            assert_invalid_with(level_world_def(&level), simd, (HeelSimd)simd);
            continue;
        }
        HeelWorld *world = build_world(&level, (HeelSimd)simd);
        for (size_t i = 0; i < COUNT_OF(bad); i++) {
            assert_nothing_met(world, vec3(bad[i], 0, 10), below);
            assert_nothing_met(world, vec3(0, bad[i], 10), below);
            assert_nothing_met(world, vec3(0, 0, bad[i]), below);
            assert_nothing_met(world, vec3(bad[i], bad[i], 10), below);
            assert_false(heel_world_sweep(world, above, below, bad[i]).hit);
            HeelDownHit hit;
            assert_int_equal(heel_world_down_first(world, above, bad[i], &hit), bad[i] > 0);
            assert_int_equal(
                heel_world_down_all(world, above, bad[i], HEEL_HITS_PER_OBJECT, &hit, 1),
                bad[i] > 0);
        }
        heel_world_destroy(world);
    }
    level_free(&level);
}

typedef struct Ration {
    int grants_left;
    int live;
    size_t bytes;
} Ration;

static void *allocate_rationed(void *context, size_t size, size_t alignment) {
    Ration *ration = context;
    if (ration->grants_left-- == 0) {
        return NULL;
    }
    ration->live++;
    ration->bytes += size;
    HeelAllocator plain = heel_allocator_or_default(NULL);
    return plain.allocate(plain.context, size, alignment);
}

static void release_rationed(void *context, void *memory) {
    ((Ration *)context)->live--;
    HeelAllocator plain = heel_allocator_or_default(NULL);
    plain.release(plain.context, memory);
}

static HeelStatus build_rationed(const Level *level, Ration *ration) {
    HeelWorldDef def = level_world_def(level);
    def.allocator = &(HeelAllocator){allocate_rationed, release_rationed, ration};
    HeelWorld *world;
    HeelStatus status = heel_world_create(&def, &world);
    assert_int_equal(world != NULL, status == HEEL_OK);
    heel_world_destroy(world);
    assert_int_equal(ration->live, 0);
    return status;
}

TEST(any_allocation_may_fail_without_a_leak) {
    Level level = clutter_level(1, vec3(0, 0, 0));
    Ration ration = {.grants_left = -1};
    assert_int_equal(build_rationed(&level, &ration), HEEL_OK);
    int needed = -1 - ration.grants_left;
    assert_true(needed > 10);
    for (int grants = 0; grants < needed; grants++) {
        assert_int_equal(build_rationed(&level, &(Ration){.grants_left = grants}),
                         HEEL_OUT_OF_MEMORY);
    }
    level_free(&level);
}

// Listing each of these in every cell that it covers would take gigabytes.
TEST(stacked_and_fanned_triangles_take_bounded_memory) {
    Level level = {0};
    for (int i = 0; i < 10000; i++) {
        float f = (float)i;
        add_triangle(&level, vec3(-f, -f, f), vec3(10000, 0, f), vec3(0, 10000, f), HEEL_SOLID);
        add_triangle(&level, vec3(0, 0, 0), vec3(10000, f, 0), vec3(10000, f + 1, 0), HEEL_SOLID);
    }
    Ration ration = {.grants_left = -1};
    assert_int_equal(build_rationed(&level, &ration), HEEL_OK);
    assert_true(ration.bytes < 64 << 20);
    level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(invalid_definitions_are_refused),
        cmocka_unit_test(an_empty_world_has_nothing_to_meet),
        cmocka_unit_test(without_objects_the_largest_level_is_one_solid),
        cmocka_unit_test(queries_that_are_not_numbers_meet_nothing),
        cmocka_unit_test(any_allocation_may_fail_without_a_leak),
        cmocka_unit_test(stacked_and_fanned_triangles_take_bounded_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
