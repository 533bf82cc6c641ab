// Gives each cell of a plan grid the triangles near it.
#include "base/memory.h"
#include "nav/index.h"
#include "world/cell_plan.h"

// A triangle is in four to six lists. With more, a query loses in the cache what it gains in
// blocks.
static const CellBudget BUDGET = {.each = 0.4f, .extra_each = 0.4f, .most_extra = 1024};

static bool read_triangle(const void *triangles, uint32_t index, WorldTriangle *triangle) {
    const HeelVec3 *corners = ((const NavTriangle *)triangles)[index].corners;
    *triangle = (WorldTriangle){{corners[0], corners[1], corners[2]}, index, 0, HEEL_SOLID};
    return true;
}

static bool fill_blocks(NavIndex *index, const CellPlan *plan, const NavTriangle *triangles,
                        const HeelAllocator *allocator) {
    index->cell_blocks = heel_allocate(allocator, plan->block_count, sizeof(NavBlock));
    index->run_lengths = heel_allocate(allocator, plan->block_count, sizeof(uint8_t));
    if (!index->cell_blocks || !index->run_lengths) {
        return false;
    }
    uint8_t length = 0;
    for (uint32_t i = plan->block_count; i-- > 0;) {
        const BlockPlan *block = &plan->blocks[i];
        heel_nav_block_fill(&index->cell_blocks[i], triangles, block->triangles, block->count);
        length = block->rest == -INFINITY ? 1 : (uint8_t)(length + (length <= NAV_CELL_BLOCKS));
        index->run_lengths[i] = length;
    }
    return true;
}

bool heel_nav_build_cells(NavIndex *index, const NavTriangle *triangles, uint32_t count,
                          double tolerance, const HeelAllocator *allocator) {
    enum { ROUNDINGS = 8 };
    const FootprintSource source = {read_triangle, triangles, count,
                                    NAV_CELL_REACH + ROUNDINGS * (float)tolerance};
    CellPlan plan;
    bool ok = heel_cell_plan(&plan, &source, BUDGET, allocator) &&
              fill_blocks(index, &plan, triangles, allocator);
    index->cells = plan.cells;
    heel_release(allocator, plan.blocks);
    return ok;
}
