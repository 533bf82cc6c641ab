#include "io/level.h"

#include "base/hash.h"

#include <stdlib.h>

uint32_t level_add_object(Level *level, const char *name, HeelObjectKind kind) {
    ARRAY_PUSH(&level->object_names, copy_text(name));
    ARRAY_PUSH(&level->object_kinds, kind);
    return (uint32_t)level->object_kinds.count - 1;
}

void level_add_triangle(Level *level, uint32_t a, uint32_t b, uint32_t c, uint32_t object) {
    ARRAY_PUSH(&level->indices, a);
    ARRAY_PUSH(&level->indices, b);
    ARRAY_PUSH(&level->indices, c);
    ARRAY_PUSH(&level->triangle_objects, object);
}

HeelWorldDef level_world_def(const Level *level) {
    return (HeelWorldDef){
        .size = sizeof(HeelWorldDef),
        .vertices = level->vertices.items,
        .vertex_count = (uint32_t)level->vertices.count,
        .indices = level->indices.items,
        .triangle_count = (uint32_t)level->triangle_objects.count,
        .triangle_objects = level->triangle_objects.items,
        .object_kinds = level->object_kinds.items,
        .object_count = (uint32_t)level->object_kinds.count,
    };
}

uint64_t level_hash(const Level *level) {
    HeelHasher hasher;
    heel_hash_begin(&hasher);
    for (size_t triangle = 0; triangle < level->triangle_objects.count; triangle++) {
        uint32_t object = level->triangle_objects.items[triangle];
        HeelObjectKind kind = level->object_kinds.items[object];
        if (kind == HEEL_IGNORE) {
            continue;
        }
        heel_hash_u32(&hasher, object);
        heel_hash_u32(&hasher, (uint32_t)kind);
        for (size_t corner = 0; corner < 3; corner++) {
            heel_hash_vec3(&hasher,
                           level->vertices.items[level->indices.items[triangle * 3 + corner]]);
        }
    }
    return heel_hash_digest(&hasher);
}

void level_free(Level *level) {
    free(level->vertices.items);
    free(level->indices.items);
    free(level->triangle_objects.items);
    strings_free(&level->object_names);
    free(level->object_kinds.items);
    *level = (Level){0};
}
