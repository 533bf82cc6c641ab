// The triangles that a heightfield stands for. Everything that needs its corners gets them here.
#ifndef HEEL_WORLD_HEIGHTFIELD_H
#define HEEL_WORLD_HEIGHTFIELD_H

#include "heel/world.h"

static inline float heightfield_x(const HeelHeightfield *field, uint32_t column) {
    return field->origin.x + (float)column * field->scale.x;
}

static inline float heightfield_y(const HeelHeightfield *field, uint32_t row) {
    return field->origin.y + (float)row * field->scale.y;
}

static inline float heightfield_z(const HeelHeightfield *field, int32_t height) {
    return field->origin.z + (float)(height - HEEL_HEIGHT_ZERO) * field->scale.z;
}

static inline size_t heightfield_samples(const HeelHeightfield *field) {
    return (size_t)field->columns * field->rows;
}

static inline HeelVec3 heightfield_point(const HeelHeightfield *field, uint32_t column,
                                         uint32_t row) {
    return (HeelVec3){heightfield_x(field, column), heightfield_y(field, row),
                      heightfield_z(field, field->heights[(size_t)row * field->columns + column])};
}

// A corner of half 0 or 1 of a cell. Bit 0 is set for the next column, and bit 1 for the next row.
static inline uint32_t heightfield_corner(const HeelHeightfield *field, uint32_t half,
                                          uint32_t corner) {
    static const uint8_t corners[2][2][3] = {{{0, 1, 3}, {0, 3, 2}}, {{0, 1, 2}, {1, 3, 2}}};
    return corners[field->falling_diagonal][half][corner];
}

static inline void heightfield_triangle(const HeelHeightfield *field, uint32_t column, uint32_t row,
                                        uint32_t half, HeelVec3 corners[3]) {
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t corner = heightfield_corner(field, half, i);
        corners[i] = heightfield_point(field, column + (corner & 1), row + (corner >> 1));
    }
}

// The box round its samples.
void heel_heightfield_bounds(const HeelHeightfield *field, HeelVec3 *low, HeelVec3 *high);

// Of its size, scale and place; its object is not looked at.
bool heel_heightfield_is_valid(const HeelHeightfield *field);

#endif
