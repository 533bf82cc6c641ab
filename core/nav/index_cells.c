// Lists the blocks near each cell of a plan grid.
#include "base/memory.h"
#include "nav/index.h"

#include <float.h>
#include <string.h>

enum { CELLS_PER_BLOCK = 64, MAX_CELLS_ACROSS = 4096, MAX_COVER_PER_BLOCK = 4096 };

// Smaller cells would list much the same blocks as their neighbours.
#define LEAST_CELL_SIZE 40.0f

typedef struct Filler {
    NavCellLists *cells;
    float reach;      // NAV_CELL_REACH, and room for rounding.
    uint32_t *latest; // For each cell, one more than the last block entered.
    uint8_t *counts;
} Filler;

static void choose_cells(NavCellLists *cells, NavBox bounds, float cell_size) {
    cells->x = bounds.low.x;
    cells->y = bounds.low.y;
    cells->cells_per_unit = 1 / cell_size;
    cells->last_column = floorf((bounds.high.x - bounds.low.x) / cell_size);
    cells->last_row = floorf((bounds.high.y - bounds.low.y) / cell_size);
    cells->columns = (uint32_t)cells->last_column + 1;
}

// Cells grow until the blocks cover few enough, which bounds the time that filling them takes.
static void fit_cells(NavIndex *index) {
    NavBox bounds = index->nodes[0].box;
    HeelVec3 size = vec3_sub(bounds.high, bounds.low);
    float blocks = (float)index->block_count;
    double covered = 0;
    for (uint32_t i = 0; i < 2 * index->block_count; i++) {
        const NavNode *node = &index->nodes[i];
        Plan sides = flat_sub(flat(node->box.high), flat(node->box.low));
        covered += node->triangle_count > 0 ? sides.x * sides.y : 0;
    }
    float cell_area = max_float(size.x * size.y / (blocks * CELLS_PER_BLOCK + 1),
                                (float)covered / (blocks * MAX_COVER_PER_BLOCK + 1));
    float least = max_float(LEAST_CELL_SIZE, max_float(size.x, size.y) / MAX_CELLS_ACROSS);
    choose_cells(&index->cells, bounds, max_float(sqrtf(cell_area), least));
}

// The least and greatest x of the triangle from `south` to `north`. False if it is not there.
static bool span_in_band(const HeelVec3 corners[3], double south, double north, double span[2]) {
    span[0] = DBL_MAX;
    span[1] = -DBL_MAX;
    for (uint32_t i = 0, previous = 2; i < 3; previous = i++) {
        const Plan ends[2] = {flat(corners[previous]), flat(corners[i])};
        if ((ends[0].y < south && ends[1].y < south) || (ends[0].y > north && ends[1].y > north)) {
            continue;
        }
        Plan along = flat_sub(ends[1], ends[0]);
        double slope = along.y == 0 ? 0 : along.x / along.y;
        for (uint32_t end = 0; end < 2; end++) {
            double x =
                ends[end].x + (clamp_double(ends[end].y, south, north) - ends[end].y) * slope;
            span[0] = x < span[0] ? x : span[0];
            span[1] = x > span[1] ? x : span[1];
        }
    }
    return span[0] <= span[1];
}

// Counts it or, once there is room for the lists, writes it too.
static void enter_block(const Filler *filler, uint32_t cell, uint32_t block) {
    if (filler->latest[cell] == block + 1 || filler->counts[cell] > NAV_CELL_BLOCKS) {
        return;
    }
    if (filler->cells->blocks) {
        filler->cells->blocks[filler->cells->starts[cell] + filler->counts[cell]] = block;
    }
    filler->latest[cell] = block + 1;
    filler->counts[cell]++;
}

static void enter_triangle(const Filler *filler, const HeelVec3 corners[3], uint32_t block) {
    const NavCellLists *cells = filler->cells;
    NavBox box = box_with(box_with((NavBox){corners[0], corners[0]}, corners[1]), corners[2]);
    double cell_size = 1 / (double)cells->cells_per_unit;
    double reach = (double)filler->reach;
    uint32_t last_row = cell_row(cells, box.high.y + filler->reach);
    for (uint32_t row = cell_row(cells, box.low.y - filler->reach); row <= last_row; row++) {
        double south = (double)cells->y + row * cell_size;
        double span[2];
        if (!span_in_band(corners, south - reach, south + cell_size + reach, span)) {
            continue;
        }
        uint32_t east = cell_column(cells, (float)(span[1] + reach));
        for (uint32_t column = cell_column(cells, (float)(span[0] - reach)); column <= east;
             column++) {
            enter_block(filler, row * cells->columns + column, block);
        }
    }
}

static void enter_all(const Filler *filler, const NavIndex *index, const NavTriangle *triangles) {
    for (uint32_t block = 0; block < index->block_count; block++) {
        for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
            enter_triangle(filler, triangles[index->blocks[block].triangles[lane]].corners, block);
        }
    }
}

bool heel_nav_build_cells(NavIndex *index, const NavTriangle *triangles, double tolerance,
                          const HeelAllocator *allocator) {
    enum { ROUNDINGS = 8 };
    fit_cells(index);
    NavCellLists *cells = &index->cells;
    uint32_t cell_count = cells->columns * ((uint32_t)cells->last_row + 1);
    Filler filler = {cells, NAV_CELL_REACH + ROUNDINGS * (float)tolerance,
                     heel_allocate(allocator, cell_count, sizeof(uint32_t)),
                     heel_allocate(allocator, cell_count, sizeof(uint8_t))};
    cells->starts = heel_allocate(allocator, cell_count + 1, sizeof(uint32_t));
    if (filler.latest && filler.counts && cells->starts) {
        enter_all(&filler, index, triangles);
        for (uint32_t cell = 0; cell < cell_count; cell++) {
            cells->starts[cell + 1] = cells->starts[cell] + filler.counts[cell];
        }
        cells->blocks = heel_allocate(allocator, cells->starts[cell_count], sizeof(uint32_t));
        if (cells->blocks) {
            memset(filler.latest, 0, cell_count * sizeof(uint32_t));
            memset(filler.counts, 0, cell_count);
            enter_all(&filler, index, triangles);
        }
    }
    heel_release(allocator, filler.latest);
    heel_release(allocator, filler.counts);
    return cells->blocks != NULL;
}
