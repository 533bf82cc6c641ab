// The triangles of a world definition, as the builders read them.
#ifndef HEEL_WORLD_TRIANGLE_H
#define HEEL_WORLD_TRIANGLE_H

#include "heel/world.h"
#include "math/vec3.h"

typedef struct WorldTriangle {
    HeelVec3 corners[3];
    uint32_t index;
    uint32_t object;
    HeelObjectKind kind;
} WorldTriangle;

static inline uint32_t triangle_object(const HeelWorldDef *def, uint32_t index) {
    return def->triangle_objects ? def->triangle_objects[index] : 0;
}

static inline HeelObjectKind triangle_kind(const HeelWorldDef *def, uint32_t index) {
    return def->triangle_objects ? def->object_kinds[def->triangle_objects[index]] : HEEL_SOLID;
}

static inline WorldTriangle world_triangle(const HeelWorldDef *def, uint32_t index) {
    const uint32_t *corners = &def->indices[(size_t)index * 3];
    return (WorldTriangle){
        {def->vertices[corners[0]], def->vertices[corners[1]], def->vertices[corners[2]]},
        index,
        triangle_object(def, index),
        triangle_kind(def, index)};
}

// The box round a triangle.
typedef struct Outline {
    float low[3], high[3];
} Outline;

static inline Outline triangle_outline(const WorldTriangle *triangle) {
    Outline outline = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int i = 0; i < 3; i++) {
        HeelVec3 corner = triangle->corners[i];
        const float coordinates[3] = {corner.x, corner.y, corner.z};
        for (int axis = 0; axis < 3; axis++) {
            outline.low[axis] = min_float(outline.low[axis], coordinates[axis]);
            outline.high[axis] = max_float(outline.high[axis], coordinates[axis]);
        }
    }
    return outline;
}

static inline bool kind_stops_rays(HeelObjectKind kind) {
    return kind != HEEL_BLOCKER && kind != HEEL_IGNORE;
}

// Points out of the front and is twice the area long.
static inline void triangle_area_vector(const WorldTriangle *triangle, double area[3]) {
    double sides[2][3];
    for (int i = 0; i < 2; i++) {
        sides[i][0] = (double)triangle->corners[i + 1].x - (double)triangle->corners[0].x;
        sides[i][1] = (double)triangle->corners[i + 1].y - (double)triangle->corners[0].y;
        sides[i][2] = (double)triangle->corners[i + 1].z - (double)triangle->corners[0].z;
    }
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        area[axis] = sides[0][u] * sides[1][v] - sides[0][v] * sides[1][u];
    }
}

// Twice its area in plan if down-rays meet it, or else 0. The least area keeps the weights of a
// hit clear of underflow.
static inline double triangle_floor_area(const WorldTriangle *triangle) {
    double area[3];
    triangle_area_vector(triangle, area);
    return kind_stops_rays(triangle->kind) && area[2] > 1e-20 ? area[2] : 0;
}

#endif
