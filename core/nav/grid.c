#include "nav/grid.h"

#include "base/memory.h"

enum { CELLS_PER_BOX = 2, MAX_ENTRIES_PER_BOX = 24, MAX_CELLS_ACROSS = 4096 };

static void choose_cells(NavGrid *grid, NavBox bounds, float cell_size) {
    grid->x = bounds.low.x;
    grid->y = bounds.low.y;
    grid->cells_per_unit = 1 / cell_size;
    grid->columns = (uint32_t)((bounds.high.x - bounds.low.x) / cell_size) + 1;
    grid->rows = (uint32_t)((bounds.high.y - bounds.low.y) / cell_size) + 1;
}

static uint64_t count_entries(const NavGrid *grid, const NavBox *boxes, uint32_t count) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        NavCells cells = grid_cells(grid, &boxes[i]);
        total += (uint64_t)(cells.east - cells.west + 1) * (cells.north - cells.south + 1);
    }
    return total;
}

// Returns the number of entries.
static uint64_t fit_cells(NavGrid *grid, const NavBox *boxes, uint32_t count) {
    NavBox bounds = count > 0 ? boxes[0] : (NavBox){{0, 0, 0}, {0, 0, 0}};
    for (uint32_t i = 1; i < count; i++) {
        bounds = box_join(bounds, boxes[i]);
    }
    HeelVec3 size = vec3_sub(bounds.high, bounds.low);
    float cell_size = sqrtf(size.x * size.y / ((float)count * CELLS_PER_BOX + 1));
    cell_size = max_float(cell_size, max_float(size.x, size.y) / MAX_CELLS_ACROSS + 1);
    for (;;) {
        choose_cells(grid, bounds, cell_size);
        uint64_t total = count_entries(grid, boxes, count);
        if (total <= (uint64_t)count * MAX_ENTRIES_PER_BOX) {
            return total;
        }
        cell_size *= 2;
    }
}

// Counts each cell's entries or, once `starts` holds each cell's end, fills the cells backwards.
static void enter_box(NavGrid *grid, const NavBox *box, uint32_t item, bool fill) {
    NavCells cells = grid_cells(grid, box);
    for (uint32_t row = cells.south; row <= cells.north; row++) {
        for (uint32_t column = cells.west; column <= cells.east; column++) {
            uint32_t *start = &grid->starts[row * grid->columns + column];
            if (fill) {
                grid->entries[--*start] =
                    (NavGridEntry){*box, item, grid_sides(cells, column, row)};
            } else {
                ++*start;
            }
        }
    }
}

bool heel_nav_grid_build(NavGrid *grid, const NavBox *boxes, uint32_t count,
                         const HeelAllocator *allocator) {
    *grid = (NavGrid){0};
    uint64_t total = fit_cells(grid, boxes, count);
    if (total > UINT32_MAX) {
        return false;
    }
    uint32_t cell_count = grid->columns * grid->rows;
    grid->starts = heel_allocate(allocator, cell_count + 1, sizeof(uint32_t));
    grid->entries = heel_allocate(allocator, (size_t)total, sizeof(NavGridEntry));
    if (!grid->starts || !grid->entries) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        enter_box(grid, &boxes[i], i, false);
    }
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        grid->starts[cell + 1] += grid->starts[cell];
    }
    for (uint32_t i = count; i-- > 0;) {
        enter_box(grid, &boxes[i], i, true);
    }
    return true;
}

void heel_nav_grid_free(NavGrid *grid, const HeelAllocator *allocator) {
    heel_release(allocator, grid->starts);
    heel_release(allocator, grid->entries);
}
