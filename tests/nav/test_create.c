#include "fixture.h"

#include <stdlib.h>

static const HeelVec3 VERTICES[] = {{0, 0, 0},   {100, 0, 0},   {100, 100, 0},
                                    {0, 100, 0}, {200, 50, 40}, {60, 40, 0}};
static const uint32_t STARTS[] = {0, 4, 7};
static const uint32_t CORNERS[] = {0, 1, 2, 3, 1, 4, 2};

static HeelNavmeshDef good_def(void) {
    HeelNavmeshDef def = heel_default_navmesh_def();
    def.vertices = VERTICES;
    def.vertex_count = COUNT_OF(VERTICES);
    def.polygon_count = 2;
    def.polygon_starts = STARTS;
    def.corners = CORNERS;
    return def;
}

TEST(corners_give_the_heights_when_there_is_no_detail) {
    HeelNavmeshDef def = good_def();
    HeelNavmesh *mesh;
    assert_int_equal(heel_navmesh_create(&def, &mesh), HEEL_OK);
    HeelNavPoint start;
    assert_true(heel_navmesh_nearest(mesh, vec3(10, 80, 30), USUAL_BOX, &start));
    assert_vec3_near(start.position, vec3(10, 80, 0), 0);
    assert_vec3_near(heel_navmesh_move(mesh, start, vec3(150, 50, 0)).position, vec3(150, 50, 20),
                     0);
    heel_navmesh_destroy(mesh);
}

TEST(invalid_definitions_are_refused) {
    HeelNavmeshDef defs[14];
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        defs[i] = good_def();
    }
    defs[0].size = 0;
    defs[1].vertices = NULL;
    defs[2].corners = NULL;
    defs[3].vertex_count = 4;
    defs[4].step = -1;
    defs[5].step = NAN;
    defs[6].polygon_starts = (const uint32_t[]){0, 5, 7};
    defs[7].polygon_starts = (const uint32_t[]){0, UINT32_MAX, 7};
    defs[8].corners = (const uint32_t[]){3, 2, 1, 0, 1, 4, 2}; // Clockwise.
    defs[9].corners = (const uint32_t[]){0, 1, 2, 5, 1, 4, 2}; // Concave.
    defs[10].corners = (const uint32_t[]){0, 1, 2, 3, 1, 4, 4};
    defs[11].detail_starts = (const uint32_t[]){0, 1, 2};
    defs[12].vertices = (const HeelVec3[COUNT_OF(VERTICES)]){{NAN, 0, 0}};
    defs[13].detail_starts = (const uint32_t[]){0, 1, 2};
    defs[13].detail_indices = (const uint32_t[]){0, 1, 2, 1, 4, 6};
    HeelNavmesh *mesh;
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        assert_int_equal(heel_navmesh_create(&defs[i], &mesh), HEEL_INVALID);
        assert_null(mesh);
    }
    assert_int_equal(heel_navmesh_create(NULL, &mesh), HEEL_INVALID);
}

TEST(an_empty_mesh_has_no_places_and_no_paths) {
    Nav nav = {0};
    nav_finish(&nav);
    HeelNavPoint origin = {0};
    assert_false(nav_covers(&nav, origin.position, USUAL_BOX));
    assert_int_equal(nav_find_path(&nav, origin, origin), HEEL_PATH_NONE);
    assert_vec3_near(heel_navmesh_move(nav.mesh, origin, USUAL_BOX).position, origin.position, 0);
    nav_free(&nav);
}

typedef struct Budget {
    int left, held;
} Budget;

static void *spend(void *context, size_t size, size_t alignment) {
    Budget *budget = context;
    if (budget->left-- == 0) {
        return NULL;
    }
    budget->held++;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void refund(void *context, void *memory) {
    ((Budget *)context)->held--;
    free(memory);
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    HeelStatus status = HEEL_OUT_OF_MEMORY;
    for (int failing = 0; status != HEEL_OK; failing++) {
        Budget budget = {failing, 0};
        HeelAllocator allocator = {spend, refund, &budget};
        HeelNavmeshDef def = good_def();
        def.allocator = &allocator;
        HeelNavmesh *mesh = NULL;
        HeelNavSearch *search = NULL;
        status = heel_navmesh_create(&def, &mesh);
        if (status == HEEL_OK) {
            status = heel_nav_search_create(mesh, &allocator, &search);
        }
        assert_int_equal(status, budget.left < 0 ? HEEL_OUT_OF_MEMORY : HEEL_OK);
        heel_nav_search_destroy(search);
        heel_navmesh_destroy(mesh);
        assert_int_equal(budget.held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corners_give_the_heights_when_there_is_no_detail),
        cmocka_unit_test(invalid_definitions_are_refused),
        cmocka_unit_test(an_empty_mesh_has_no_places_and_no_paths),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
