#include "shapes.h"

#include "math/vec3.h"

static void add_quad(Level *level, uint32_t object, HeelVec3 a, HeelVec3 b, HeelVec3 c,
                     HeelVec3 d) {
    uint32_t first = (uint32_t)level->vertices.count;
    const HeelVec3 corners[] = {a, b, c, d};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        ARRAY_PUSH(&level->vertices, corners[i]);
    }
    level_add_triangle(level, first, first + 1, first + 2, object);
    level_add_triangle(level, first, first + 2, first + 3, object);
}

void add_ramp(Level *level, HeelVec3 low, HeelVec3 high, HeelObjectKind kind) {
    add_quad(level, level_add_object(level, "ramp", kind), low, vec3(high.x, low.y, high.z), high,
             vec3(low.x, high.y, low.z));
}

void add_floor(Level *level, float x0, float y0, float x1, float y1, float z, HeelObjectKind kind) {
    add_ramp(level, vec3(x0, y0, z), vec3(x1, y1, z), kind);
}

void add_box(Level *level, HeelVec3 low, HeelVec3 high, HeelObjectKind kind) {
    uint32_t object = level_add_object(level, "box", kind);
    const HeelVec3 base[] = {low, vec3(high.x, low.y, low.z), vec3(high.x, high.y, low.z),
                             vec3(low.x, high.y, low.z)};
    HeelVec3 top[4];
    for (int i = 0; i < 4; i++) {
        top[i] = vec3_at_height(base[i], high.z);
    }
    add_quad(level, object, top[0], top[1], top[2], top[3]);
    add_quad(level, object, base[3], base[2], base[1], base[0]);
    for (int i = 0; i < 4; i++) {
        add_quad(level, object, base[i], base[(i + 1) % 4], top[(i + 1) % 4], top[i]);
    }
}
