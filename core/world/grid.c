// Builds the grid. Nothing here changes what a query returns, only how fast.
#include "world/grid.h"

#include "world/footprint.h"

enum {
    MAX_SIDE = 4096, // Top cells, so that a float counts the steps across them exactly.
    SPARE_CELLS = 1 << 15,
    CROWDED = 2 * WIDE_LANES,
    // How many times all cells together may list a footprint: so many each, and some to spare.
    LISTINGS_EACH = 12,
    LISTINGS_SPARE = 1 << 17,
};

// A block before it is filled.
typedef struct BlockPlan {
    uint32_t members[WIDE_LANES];
    uint32_t count;
    bool last;
} BlockPlan;

typedef struct GridBuilder {
    const HeelAllocator *allocator;
    Footprints footprints;
    Buffer cells; // uint32_t
    Buffer plans; // BlockPlan
    double listings_left;
} GridBuilder;

static uint32_t *cell_at(const GridBuilder *builder, uint32_t index) {
    return (uint32_t *)builder->cells.items + index;
}

// Long or stacked triangles are listed in many cells, so they call for larger ones.
static double choose_cell_size(const GridBuilder *builder, double width, double depth) {
    const Footprints *footprints = &builder->footprints;
    double area = 0;
    double spans = 0;
    for (uint32_t i = 0; i < footprints->count; i++) {
        const Footprint *footprint = &footprints->items[i];
        area += (double)footprint->area;
        spans += (double)(greatest_of_3(footprint->x) - least_of_3(footprint->x));
        spans += (double)(greatest_of_3(footprint->y) - least_of_3(footprint->y));
    }
    // A small level can afford more cells for each footprint than a large one.
    uint32_t count = footprints->count;
    uint32_t cells = 1 + count / 2 + (count < SPARE_CELLS / 4 ? count * 4 : SPARE_CELLS);
    double size = sqrt(width * depth / cells);
    while (width / size >= MAX_SIDE || depth / size >= MAX_SIDE ||
           area / (size * size) + spans / size > builder->listings_left / 2) {
        size *= 1.25;
    }
    return size;
}

// The margin covers the rounding in grid_find and in a corner's offset from a ray, each of which
// is under 2^-22 of the grid's extent.
static Tiling lay_out(Grid *grid, const GridBuilder *builder) {
    const Footprints *footprints = &builder->footprints;
    double width = (double)footprints->high.x - (double)footprints->low.x + 1;
    double depth = (double)footprints->high.y - (double)footprints->low.y + 1;
    double margin = (width + depth) * 0x1p-20;
    grid->x = footprints->low.x;
    grid->y = footprints->low.y;
    grid->steps_per_unit = (float)((1 << GRID_CELL_BITS) / choose_cell_size(builder, width, depth));

    double size = (1 << GRID_CELL_BITS) / (double)grid->steps_per_unit;
    Tiling tiling = {(double)grid->x,
                     (double)grid->y,
                     size,
                     margin,
                     (uint32_t)((width + margin) / size) + 1,
                     (uint32_t)((depth + margin) / size) + 1};
    grid->columns = tiling.columns;
    grid->x_steps = (float)(tiling.columns << GRID_CELL_BITS);
    grid->y_steps = (float)(tiling.rows << GRID_CELL_BITS);
    return tiling;
}

static bool plan_blocks(GridBuilder *builder, uint32_t cell, const uint32_t *members,
                        uint32_t count) {
    *cell_at(builder, cell) = count ? builder->plans.count : GRID_EMPTY_BLOCK;
    BlockPlan *plans =
        heel_buffer_extend(&builder->plans, builder->allocator, lane_groups(count), sizeof *plans);
    if (!plans) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        BlockPlan *plan = &plans[i / WIDE_LANES];
        plan->members[plan->count++] = members[i];
        plan->last = i + 1 == count;
    }
    return true;
}

// Gives a cell its neighbour's blocks if they list the same footprints, as under a large triangle.
static bool share_blocks(GridBuilder *builder, const Bins *bins, uint32_t first_cell, uint32_t bin,
                         uint32_t neighbour) {
    uint32_t blocks = *cell_at(builder, first_cell + neighbour);
    uint32_t count = bin_size(bins, bin);
    if ((blocks & GRID_SPLIT) || count != bin_size(bins, neighbour) ||
        memcmp(bins->members + bins->starts[bin], bins->members + bins->starts[neighbour],
               count * sizeof(uint32_t)) != 0) {
        return false;
    }
    *cell_at(builder, first_cell + bin) = blocks;
    return true;
}

static bool add_cells(GridBuilder *builder, const Tiling *tiling, const Bins *bins, uint32_t bits);

// Splitting pays only if the parts list far fewer footprints than the whole; stacked floors do not.
static bool split_or_plan(GridBuilder *builder, uint32_t cell, const Tiling *parts, uint32_t bits,
                          const uint32_t *members, uint32_t count) {
    if (count <= CROWDED || bits == 0) {
        return plan_blocks(builder, cell, members, count);
    }
    Bins bins;
    bool ok =
        heel_bins_fill(&bins, parts, builder->footprints.items, members, count, builder->allocator);
    if (ok) {
        double listings = bins.starts[GRID_SPLIT_CELLS];
        if (listings / GRID_SPLIT_CELLS <= count * 0.5 &&
            listings - count <= builder->listings_left) {
            builder->listings_left -= listings - count;
            *cell_at(builder, cell) = GRID_SPLIT | builder->cells.count;
            ok = add_cells(builder, parts, &bins, bits - GRID_SPLIT_BITS);
        } else {
            ok = plan_blocks(builder, cell, members, count);
        }
    }
    heel_bins_release(&bins, builder->allocator);
    return ok;
}

// Appends a cell for each bin. They are `bits` of steps wide.
static bool add_cells(GridBuilder *builder, const Tiling *tiling, const Bins *bins, uint32_t bits) {
    uint32_t first_cell = builder->cells.count;
    uint32_t count = tiling->columns * tiling->rows;
    bool ok = heel_buffer_extend(&builder->cells, builder->allocator, count, sizeof(uint32_t));
    for (uint32_t bin = 0; ok && bin < count; bin++) {
        uint32_t column = bin % tiling->columns;
        uint32_t row = bin / tiling->columns;
        if ((column > 0 && share_blocks(builder, bins, first_cell, bin, bin - 1)) ||
            (row > 0 && share_blocks(builder, bins, first_cell, bin, bin - tiling->columns))) {
            continue;
        }
        Tiling parts = {tiling->x + column * tiling->cell_size,
                        tiling->y + row * tiling->cell_size,
                        tiling->cell_size / GRID_SPLIT_SIDE,
                        tiling->margin,
                        GRID_SPLIT_SIDE,
                        GRID_SPLIT_SIDE};
        ok = split_or_plan(builder, first_cell + bin, &parts, bits,
                           bins->members + bins->starts[bin], bin_size(bins, bin));
    }
    return ok;
}

static bool plan_grid(Grid *grid, GridBuilder *builder) {
    const Footprints *footprints = &builder->footprints;
    BlockPlan *empty = heel_buffer_extend(&builder->plans, builder->allocator, 1, sizeof *empty);
    if (!empty) {
        return false;
    }
    empty->last = true;
    builder->listings_left = (double)LISTINGS_EACH * footprints->count + LISTINGS_SPARE;
    Tiling tiling = lay_out(grid, builder);
    Bins bins;
    bool ok = heel_bins_fill(&bins, &tiling, footprints->items, NULL, footprints->count,
                             builder->allocator);
    if (ok) {
        builder->listings_left -= bins.starts[tiling.columns * tiling.rows];
        ok = add_cells(builder, &tiling, &bins, GRID_CELL_BITS);
    }
    heel_bins_release(&bins, builder->allocator);
    return ok;
}

static bool fill_blocks(Grid *grid, const GridBuilder *builder, const HeelWorldDef *def) {
    const BlockPlan *plans = builder->plans.items;
    const Footprint *footprints = builder->footprints.items;
    grid->blocks = heel_allocate(builder->allocator, builder->plans.count, sizeof *grid->blocks);
    if (!grid->blocks) {
        return false;
    }
    for (uint32_t i = 0; i < builder->plans.count; i++) {
        uint32_t triangles[WIDE_LANES] = {0};
        for (uint32_t lane = 0; lane < plans[i].count; lane++) {
            triangles[lane] = footprints[plans[i].members[lane]].triangle;
        }
        heel_down_block_fill(&grid->blocks[i], def, triangles, plans[i].count);
        if (!plans[i].last) {
            grid->blocks[i].rest = down_key(footprints[plans[i + 1].members[0]].top, UINT32_MAX);
        }
    }
    return true;
}

bool heel_grid_build(Grid *grid, const HeelWorldDef *def, const HeelAllocator *allocator) {
    GridBuilder builder = {.allocator = allocator};
    *grid = (Grid){0};
    bool ok = heel_footprints_collect(&builder.footprints, def, allocator) &&
              plan_grid(grid, &builder) && fill_blocks(grid, &builder, def);
    grid->cells = builder.cells.items;
    heel_release(allocator, builder.plans.items);
    heel_release(allocator, builder.footprints.items);
    return ok;
}

void heel_grid_release(Grid *grid, const HeelAllocator *allocator) {
    heel_release(allocator, grid->cells);
    heel_release(allocator, grid->blocks);
}
