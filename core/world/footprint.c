#include "world/footprint.h"

#include "base/memory.h"

#include <float.h>

enum { MAX_SIDE = 4000, CELLS_EACH = 16, SPARE_CELLS = 1 << 16 };

// What the layout of the grid is chosen from.
typedef struct Survey {
    Outline all;
    uint32_t count;
    Outline tile;  // If most triangles fill squares of one size, this is such a square.
    uint32_t lead; // Its lead in Boyer and Moore's majority vote.
} Survey;

static double span(const Outline *outline, int axis) {
    return (double)outline->high[axis] - (double)outline->low[axis];
}

static Outline outline_with_reach(const WorldTriangle *triangle, float reach) {
    Outline outline = triangle_outline(triangle);
    for (int axis = 0; axis < 2; axis++) {
        outline.low[axis] -= reach;
        outline.high[axis] += reach;
    }
    return outline;
}

static void survey_add(Survey *survey, Outline outline) {
    survey->all = survey->count++ ? survey->all : outline;
    for (int axis = 0; axis < 2; axis++) {
        survey->all.low[axis] = min_float(survey->all.low[axis], outline.low[axis]);
        survey->all.high[axis] = max_float(survey->all.high[axis], outline.high[axis]);
    }
    survey->tile = survey->lead ? survey->tile : outline;
    double side = span(&survey->tile, 0);
    if (span(&outline, 0) == side && span(&outline, 1) == side) {
        survey->lead++;
    } else if (survey->lead > 0) {
        survey->lead--;
    }
}

// A small level can afford more cells for each triangle than a large one.
static double least_cell_size(const Survey *survey) {
    double width = span(&survey->all, 0) + 1;
    double depth = span(&survey->all, 1) + 1;
    uint32_t count = survey->count;
    uint32_t cells =
        1 + count + (count < SPARE_CELLS / CELLS_EACH ? count * CELLS_EACH : SPARE_CELLS);
    double size = sqrt(width * depth / cells);
    double longest = width > depth ? width : depth;
    return size * MAX_SIDE > longest ? size : longest / MAX_SIDE;
}

// Cells that line up with a terrain's squares list each of its triangles once, and not four times.
static void lay_out(GridAxis axes[2], const Survey *survey, float reach) {
    double size = least_cell_size(survey);
    size = size > (double)reach / 2 ? size : (double)reach / 2;
    bool tiled = reach == 0 && survey->lead > survey->count / 4;
    if (tiled) {
        double side = span(&survey->tile, 0);
        while (side >= 2 * size) {
            side /= 2;
        }
        while (side < size) {
            side *= 2;
        }
        size = side;
    }
    for (int axis = 0; axis < 2; axis++) {
        double start = (double)survey->all.low[axis];
        double anchor = tiled ? (double)survey->tile.low[axis] : start;
        start = anchor - size * ceil((anchor - start) / size);
        axes[axis] = (GridAxis){1 / size, GRID_BIAS - start * (1 / size), 0};
        // Rounding must not leave the lowest corner outside.
        if (grid_position(&axes[axis], survey->all.low[axis]) > INT64_MAX) {
            axes[axis].offset += 1;
        }
        axes[axis].cells = (uint32_t)(grid_position(&axes[axis], survey->all.high[axis]) >> 32) + 1;
    }
}

static int32_t step_of(const GridAxis *axis, float coordinate) {
    return (int32_t)(grid_position(axis, coordinate) >> (32 - STEP_BITS));
}

static float float_below(float value) {
    if (value == 0) {
        return -FLT_TRUE_MIN;
    }
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = value > 0 ? bits - 1 : bits + 1;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

static bool is_clockwise(const Footprint *footprint) {
    const int32_t(*p)[2] = footprint->corners;
    return (int64_t)(p[1][0] - p[0][0]) * (p[2][1] - p[0][1]) <
           (int64_t)(p[1][1] - p[0][1]) * (p[2][0] - p[0][0]);
}

// The sign of a corner's offset from a ray is exact, so a hit lies within the outline. It is never
// on the high edges, where a ray counts as a hair further on.
static Footprint footprint_of(const WorldTriangle *triangle, const GridAxis axes[2], float reach) {
    const HeelVec3 *p = triangle->corners;
    Footprint footprint = {.triangle = triangle->index, .object = triangle->object};
    Outline outline = outline_with_reach(triangle, reach);
    for (int axis = 0; axis < 2; axis++) {
        footprint.bounds.low[axis] = step_of(&axes[axis], outline.low[axis]);
        footprint.bounds.high[axis] = step_of(&axes[axis], float_below(outline.high[axis])) + 1;
        for (int i = 0; i < 3; i++) {
            footprint.corners[i][axis] = step_of(&axes[axis], axis ? p[i].y : p[i].x);
        }
    }
    // Rounding to steps can turn a sliver over.
    if (is_clockwise(&footprint)) {
        for (int axis = 0; axis < 2; axis++) {
            int32_t first = footprint.corners[0][axis];
            footprint.corners[0][axis] = footprint.corners[1][axis];
            footprint.corners[1][axis] = first;
        }
    }
    float high = outline.high[2];
    footprint.top = high + (fabsf(high) + (high - outline.low[2]) + 1) * 0x1p-19f;
    return footprint;
}

bool heel_footprints_collect(Footprints *footprints, GridAxis axes[2],
                             const FootprintSource *source, const HeelAllocator *allocator) {
    *footprints = (Footprints){.items = heel_allocate(allocator, source->count, sizeof(Footprint))};
    if (!footprints->items) {
        return false;
    }
    Survey survey = {0};
    WorldTriangle triangle;
    for (uint32_t i = 0; i < source->count; i++) {
        if (source->read(source->context, i, &triangle)) {
            footprints->items[footprints->count++].triangle = i;
            survey_add(&survey, outline_with_reach(&triangle, source->reach));
        }
    }
    lay_out(axes, &survey, source->reach);
    footprints->reach =
        (int32_t)ceil((double)source->reach * axes[0].cells_per_unit * (1 << STEP_BITS));
    for (uint32_t i = 0; i < footprints->count; i++) {
        source->read(source->context, footprints->items[i].triangle, &triangle);
        footprints->items[i] = footprint_of(&triangle, axes, source->reach);
    }
    return true;
}
