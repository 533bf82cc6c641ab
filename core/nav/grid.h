// A plan grid of boxes. It only narrows a search: no result depends on its cells.
#ifndef HEEL_NAV_GRID_H
#define HEEL_NAV_GRID_H

#include "nav/geometry.h"

// The neighbouring cells in which an entry's box goes on.
enum { GRID_WEST = 1, GRID_EAST = 2, GRID_SOUTH = 4, GRID_NORTH = 8 };

typedef struct NavGridEntry {
    NavBox box;
    uint32_t item;
    uint32_t continues;
} NavGridEntry;

typedef struct NavGrid {
    float x, y; // Its lowest corner.
    float cells_per_unit;
    uint32_t columns, rows;
    uint32_t *starts; // For each cell and one more, an offset into `entries`.
    NavGridEntry *entries;
} NavGrid;

// Both ends are included.
typedef struct NavCells {
    uint32_t west, east, south, north;
} NavCells;

// False without memory. Free it either way.
bool heel_nav_grid_build(NavGrid *grid, const NavBox *boxes, uint32_t count,
                         const HeelAllocator *allocator);
void heel_nav_grid_free(NavGrid *grid, const HeelAllocator *allocator);

static inline uint32_t grid_column(const NavGrid *grid, float x) {
    return (uint32_t)clamp_float((x - grid->x) * grid->cells_per_unit, 0,
                                 (float)(grid->columns - 1));
}
static inline uint32_t grid_row(const NavGrid *grid, float y) {
    return (uint32_t)clamp_float((y - grid->y) * grid->cells_per_unit, 0, (float)(grid->rows - 1));
}
static inline NavCells grid_cells(const NavGrid *grid, const NavBox *box) {
    return (NavCells){grid_column(grid, box->low.x), grid_column(grid, box->high.x),
                      grid_row(grid, box->low.y), grid_row(grid, box->high.y)};
}

// The sides on which `cells` go on past one of them. A search that spreads from a home cell meets
// each box once if it skips the entries that continue towards home.
static inline uint32_t grid_sides(NavCells cells, uint32_t column, uint32_t row) {
    return (cells.west < column ? GRID_WEST : 0U) | (cells.east > column ? GRID_EAST : 0U) |
           (cells.south < row ? GRID_SOUTH : 0U) | (cells.north > row ? GRID_NORTH : 0U);
}

#endif
