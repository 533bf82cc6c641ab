// Up-facing triangles seen from above, and which square cells each may be hit in.
#ifndef HEEL_WORLD_FOOTPRINT_H
#define HEEL_WORLD_FOOTPRINT_H

#include "math/vec3.h"
#include "world/buffer.h"
#include "world/triangle.h"

typedef struct Footprint {
    float x[3], y[3];
    float area;
    float top; // No hit on it is higher, however it rounds.
    uint32_t triangle;
} Footprint;

typedef struct Footprints {
    Footprint *items; // Highest top first.
    uint32_t count;
    HeelVec3 low, high; // Their bounds in plan.
} Footprints;

typedef struct Tiling {
    double x, y; // The low corner.
    double cell_size;
    double margin; // A footprint that comes this near a cell is in it.
    uint32_t columns, rows;
} Tiling;

// Cell i holds members[starts[i]] up to members[starts[i + 1]], in the order they were given.
typedef struct Bins {
    uint32_t *starts;
    uint32_t *members;
} Bins;

bool heel_footprints_collect(Footprints *footprints, const HeelWorldDef *def,
                             const HeelAllocator *allocator);

// Sorts the footprints that `members` lists (NULL for the first `count`) into cells.
// On failure, too, the bins must be released.
bool heel_bins_fill(Bins *bins, const Tiling *tiling, const Footprint *footprints,
                    const uint32_t *members, uint32_t count, const HeelAllocator *allocator);
void heel_bins_release(Bins *bins, const HeelAllocator *allocator);

static inline uint32_t bin_size(const Bins *bins, uint32_t cell) {
    return bins->starts[cell + 1] - bins->starts[cell];
}

static inline float least_of_3(const float values[3]) {
    return min_float(min_float(values[0], values[1]), values[2]);
}

static inline float greatest_of_3(const float values[3]) {
    return max_float(max_float(values[0], values[1]), values[2]);
}

#endif
