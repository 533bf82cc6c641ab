// Gathers neighbouring triangles into full blocks, by halving them again and again.
#include "base/memory.h"
#include "nav/index.h"

#include <float.h>

// Height counts for more when choosing where to cut, so that a block keeps to one storey.
#define HEIGHT_WEIGHT 2.0f

typedef struct Member {
    float centre[3];
    uint32_t triangle;
} Member;

typedef struct Builder {
    NavIndex *index;
    const NavTriangle *triangles;
    const NavBox *boxes;
    uint32_t node_count, block_count;
} Builder;

static NavNode make_leaf(Builder *builder, const Member *members, uint32_t count) {
    NavNode leaf = {builder->boxes[members[0].triangle], builder->block_count++, count};
    uint32_t triangles[WIDE_LANES];
    for (uint32_t lane = 0; lane < count; lane++) {
        triangles[lane] = members[lane].triangle;
        leaf.box = box_join(leaf.box, builder->boxes[triangles[lane]]);
    }
    heel_nav_block_fill(&builder->index->tree_blocks[leaf.first], builder->triangles, triangles,
                        count);
    return leaf;
}

static uint32_t widest_axis(const Member *members, uint32_t count) {
    uint32_t widest = 0;
    float most = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float low = FLT_MAX;
        float high = -FLT_MAX;
        for (uint32_t i = 0; i < count; i++) {
            low = min_float(low, members[i].centre[axis]);
            high = max_float(high, members[i].centre[axis]);
        }
        if (high - low > most) {
            most = high - low;
            widest = axis;
        }
    }
    return widest;
}

// Puts the `rank` lowest first, by Hoare's selection.
static void select_lowest(Member *members, uint32_t count, uint32_t axis, int64_t rank) {
    for (int64_t first = 0, last = (int64_t)count - 1; first < last;) {
        float pivot = members[rank].centre[axis];
        int64_t up = first;
        int64_t down = last;
        while (up <= down) {
            while (members[up].centre[axis] < pivot) {
                up++;
            }
            while (members[down].centre[axis] > pivot) {
                down--;
            }
            if (up <= down) {
                Member swapped = members[up];
                members[up++] = members[down];
                members[down--] = swapped;
            }
        }
        first = down < rank ? up : first;
        last = rank < up ? down : last;
    }
}

static NavNode make_node(Builder *builder, Member *members, uint32_t count) {
    if (count <= WIDE_LANES) {
        return make_leaf(builder, members, count);
    }
    uint32_t lower = lane_groups(count) / 2 * WIDE_LANES;
    select_lowest(members, count, widest_axis(members, count), lower);
    uint32_t first = builder->node_count;
    builder->node_count += 2;
    NavNode *children = &builder->index->nodes[first];
    children[0] = make_node(builder, members, lower);
    children[1] = make_node(builder, members + lower, count - lower);
    return (NavNode){box_join(children[0].box, children[1].box), first, 0};
}

bool heel_nav_build_tree(NavIndex *index, const NavTriangle *triangles, const NavBox *boxes,
                         uint32_t count, const HeelAllocator *allocator) {
    index->tree_blocks = heel_allocate(allocator, lane_groups(count), sizeof(NavBlock));
    index->nodes = heel_allocate(allocator, 2 * lane_groups(count) + 1, sizeof(NavNode));
    Member *members = heel_allocate(allocator, count, sizeof(Member));
    bool ok = index->tree_blocks && index->nodes && members;
    if (ok && count > 0) {
        for (uint32_t t = 0; t < count; t++) {
            const HeelVec3 *corners = triangles[t].corners;
            HeelVec3 sum = vec3_add(vec3_add(corners[0], corners[1]), corners[2]);
            members[t] = (Member){{sum.x, sum.y, sum.z * HEIGHT_WEIGHT}, t};
        }
        Builder builder = {index, triangles, boxes, 1, 0};
        index->nodes[0] = make_node(&builder, members, count);
    }
    heel_release(allocator, members);
    return ok;
}
