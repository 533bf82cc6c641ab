// A level's triangles and named objects, in heel's space.
#ifndef HEEL_IO_LEVEL_H
#define HEEL_IO_LEVEL_H

#include "heel/world.h"
#include "support/alloc.h"

// Starts as {0}.
typedef struct Level {
    ARRAY(HeelVec3) vertices;
    ARRAY(uint32_t) indices;          // Three for each triangle.
    ARRAY(uint32_t) triangle_objects; // One for each triangle.
    Strings object_names;
    ARRAY(HeelObjectKind) object_kinds;
} Level;

uint32_t level_add_object(Level *level, const char *name, HeelObjectKind kind);
void level_add_triangle(Level *level, uint32_t a, uint32_t b, uint32_t c, uint32_t object);

// It borrows the level's arrays.
HeelWorldDef level_world_def(const Level *level);

// Of the triangles' corners, objects and kinds: not of names, or of how vertices are shared.
uint64_t level_hash(const Level *level);

void level_free(Level *level);

#endif
