#include "contest/embree_mesh.h"

#include "support/alloc.h"

#include <stdlib.h>

bool triangle_is_floor(const WorldTriangle *triangle) {
    return triangle_floor_area(triangle) > 0;
}

bool triangle_stops_lines(const WorldTriangle *triangle) {
    return kind_stops_rays(triangle->kind);
}

bool triangle_stops_sweeps(const WorldTriangle *triangle) {
    return triangle->kind != HEEL_IGNORE;
}

RTCGeometry embree_mesh(RTCDevice device, const HeelWorldDef *level, TriangleFilter *wanted) {
    ARRAY(uint32_t) kept = {0};
    for (uint32_t i = 0; i < level->triangle_count; i++) {
        WorldTriangle triangle = world_triangle(level, i);
        if (wanted(&triangle)) {
            ARRAY_PUSH(&kept, i);
        }
    }
    RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    HeelVec3 *vertices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                 sizeof *vertices, level->vertex_count);
    uint32_t *indices = rtcSetNewGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                3 * sizeof *indices, kept.count);
    for (uint32_t i = 0; i < level->vertex_count; i++) {
        vertices[i] = level->vertices[i];
    }
    for (size_t i = 0; i < kept.count * 3; i++) {
        indices[i] = level->indices[kept.items[i / 3] * 3 + i % 3];
    }
    free(kept.items);
    rtcCommitGeometry(mesh);
    return mesh;
}
