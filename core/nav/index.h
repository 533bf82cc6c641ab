// What finds the triangles near a point: blocks of eight neighbours, a tree over the blocks, and a
// plan grid that lists the blocks near each cell. It only narrows a search: no result depends on
// it.
#ifndef HEEL_NAV_INDEX_H
#define HEEL_NAV_INDEX_H

#include "math/wide_lanes.h"
#include "nav/geometry.h"

// Triangles are in the order of their polygons, so the lower triangle wins any tie.
typedef struct NavTriangle {
    HeelVec3 corners[3];
    uint32_t polygon;
} NavTriangle;

// A node of a tree of boxes. An inner node has no triangles and two children in a row.
typedef struct NavNode {
    NavBox box;
    uint32_t first; // Its first child, or where its triangles are.
    uint32_t triangle_count;
} NavNode;

enum { NAV_TREE_DEPTH = 64 };

// The fence of an edge no longer than NAV_FENCE_LENGTH is within this of it. A triangle with a
// longer one, or a sliver, has one fence of zeros, so that no point seems to be inside it.
#define NAV_FENCE_ERROR 0.1f
#define NAV_FENCE_LENGTH 5e5

// Planes that fence in each triangle. A spare lane's box is infinitely far from any point.
typedef struct NavBlock {
    Lanes low[3], high[3];
    Lanes edges[3]
               [3]; // In plan: x and y of a unit vector outwards, and the triangle's reach on it.
    Lanes plane[4]; // The unit normal and the triangle's place on it. All 0 for a sliver.
    uint32_t triangles[WIDE_LANES];
} NavBlock;

// A cell lists every block with a triangle this near it in x and y, so it alone answers a query in
// the usual box. A cell that would list more than NAV_CELL_BLOCKS lists one more, and is not used.
#define NAV_CELL_REACH 53.0f
enum { NAV_CELL_BLOCKS = 24 };

typedef struct NavCellLists {
    float x, y; // The lowest corner.
    float cells_per_unit;
    float last_column, last_row;
    uint32_t columns;
    uint32_t *starts; // For each cell and one more, an offset into `blocks`.
    uint32_t *blocks;
} NavCellLists;

typedef struct NavIndex {
    NavBlock *blocks;
    uint32_t block_count;
    NavNode *nodes; // The root is first, and a leaf's `first` is its block.
    NavCellLists cells;
} NavIndex;

// These return false without memory. `boxes` are the triangles'.
bool heel_nav_build_blocks(NavIndex *index, const NavTriangle *triangles, const NavBox *boxes,
                           uint32_t count, const HeelAllocator *allocator);
bool heel_nav_build_cells(NavIndex *index, const NavTriangle *triangles, double tolerance,
                          const HeelAllocator *allocator);

static inline uint32_t cell_column(const NavCellLists *cells, float x) {
    return (uint32_t)clamp_float((x - cells->x) * cells->cells_per_unit, 0, cells->last_column);
}
static inline uint32_t cell_row(const NavCellLists *cells, float y) {
    return (uint32_t)clamp_float((y - cells->y) * cells->cells_per_unit, 0, cells->last_row);
}

#endif
