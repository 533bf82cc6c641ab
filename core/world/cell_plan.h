// Shares triangles out among the cells of a plan grid, in runs of blocks that are highest first.
// Down-rays and the navmesh each fill such blocks with what they need.
#ifndef HEEL_WORLD_CELL_PLAN_H
#define HEEL_WORLD_CELL_PLAN_H

#include "math/wide_lanes.h"
#include "world/footprint.h"

// A block before it is filled.
typedef struct BlockPlan {
    uint32_t triangles[WIDE_LANES];
    uint32_t count;
    float rest; // Above all of the run's later blocks, or -INFINITY in its last.
} BlockPlan;

typedef struct CellPlan {
    Cells cells;
    BlockPlan *blocks; // GRID_EMPTY_BLOCK among them.
    uint32_t block_count;
} CellPlan;

// What blocks may be spent on: the more weight, the more copies of a triangle and the shorter the
// runs. A small level can afford more for each triangle than a large one.
typedef struct CellBudget {
    float each;                   // For every triangle.
    float extra_each, most_extra; // For each, up to a total.
} CellBudget;

// False without memory. Either way the caller must release the plan's cells and blocks.
bool heel_cell_plan(CellPlan *plan, const FootprintSource *source, CellBudget budget,
                    const HeelAllocator *allocator);

#endif
