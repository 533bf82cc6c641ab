// Packs triangles into the lanes of blocks.
#include "math/vec3.h"
#include "world/bvh.h"
#include "world/grid.h"

// Clockwise round every level, so no ray is inside it or near one of its edges.
static const WorldTriangle NO_FLOOR = {
    .corners = {{0, 1e10f, 0}, {1e10f, -1e10f, 0}, {-1e10f, -1e10f, 0}}};

// Not a constant, because NAN is none in some of Microsoft's C libraries.
static WorldTriangle no_triangle(void) {
    return (WorldTriangle){.corners = {{NAN, NAN, NAN}, {NAN, NAN, NAN}, {NAN, NAN, NAN}}};
}

static void set_down_lane(DownBlock *block, uint32_t lane, const WorldTriangle *triangle) {
    const HeelVec3 *corners = triangle->corners;
    for (int i = 0; i < 3; i++) {
        block->x[i].at[lane] = corners[i].x;
        block->y[i].at[lane] = corners[i].y;
    }
    block->z.at[lane] = corners[0].z + 0.0f; // No hit is at -0, which would sort below +0.
    block->rise[0].at[lane] = corners[1].z - corners[0].z;
    block->rise[1].at[lane] = corners[2].z - corners[0].z;
    block->ranks[lane] = down_rank(triangle->object, triangle->kind);
}

void heel_down_block_fill(DownBlock *block, const HeelWorldDef *def, const uint32_t *triangles,
                          uint32_t count) {
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        WorldTriangle triangle = lane < count ? world_triangle(def, triangles[lane]) : NO_FLOOR;
        set_down_lane(block, lane, &triangle);
    }
}

static void set_lane(Lanes axes[3], uint32_t lane, HeelVec3 value) {
    axes[0].at[lane] = value.x;
    axes[1].at[lane] = value.y;
    axes[2].at[lane] = value.z;
}

static HeelVec3 unit_normal(const WorldTriangle *triangle) {
    double area[3];
    triangle_area_vector(triangle, area);
    double length = sqrt(area[0] * area[0] + area[1] * area[1] + area[2] * area[2]);
    if (length == 0) {
        return vec3(0, 0, 0);
    }
    return vec3((float)(area[0] / length), (float)(area[1] / length), (float)(area[2] / length));
}

void heel_trace_block_set(TraceBlock *block, uint32_t lane, const WorldTriangle *triangle) {
    for (int i = 0; i < 3; i++) {
        set_lane(block->corners[i], lane, triangle->corners[i]);
    }
    set_lane(block->normal, lane, unit_normal(triangle));
    block->order[lane] = (uint64_t)triangle->object << 32 | triangle->index;
}

void heel_trace_block_fill(TraceBlock *block, const HeelWorldDef *def, const uint32_t *triangles,
                           uint32_t count) {
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        WorldTriangle triangle =
            lane < count ? world_triangle(def, triangles[lane]) : no_triangle();
        heel_trace_block_set(block, lane, &triangle);
    }
}
