// Gathers neighbouring triangles into full blocks, by halving them again and again.
#include "base/memory.h"
#include "nav/index.h"
#include "nav/triangle.h"

#include <float.h>

// Height counts for more when choosing where to cut, so that a block keeps to one storey.
#define HEIGHT_WEIGHT 2.0f
// Below this squared sine of a corner's angle, a triangle's normal is not to be trusted.
#define SLIVER 1e-6

typedef struct Member {
    float centre[3];
    uint32_t triangle;
} Member;

typedef struct Builder {
    NavIndex *index;
    const NavTriangle *triangles;
    const NavBox *boxes;
    uint32_t node_count;
} Builder;

static void set_box(NavBlock *block, uint32_t lane, NavBox box) {
    const float low[3] = {box.low.x, box.low.y, box.low.z};
    const float high[3] = {box.high.x, box.high.y, box.high.z};
    for (uint32_t axis = 0; axis < 3; axis++) {
        block->low[axis].at[lane] = low[axis];
        block->high[axis].at[lane] = high[axis];
    }
}

static void remove_fence(NavBlock *block, uint32_t lane, uint32_t edge) {
    for (uint32_t i = 0; i < 3; i++) {
        block->edges[edge][i].at[lane] = 0;
    }
}

// The reach is measured on the rounded direction, so it holds however thin the triangle is.
static void set_edges(NavBlock *block, uint32_t lane, const HeelVec3 corners[3]) {
    const Plan plan[3] = {flat(corners[0]), flat(corners[1]), flat(corners[2])};
    double turn = flat_side(plan[0], plan[1], plan[2]) < 0 ? -1 : 1;
    for (uint32_t i = 0, previous = 2; i < 3; previous = i++) {
        Plan along = flat_sub(plan[i], plan[previous]);
        double length = sqrt(flat_dot(along, along));
        double scale = length > 0 ? turn / length : 0;
        HeelVec3 outwards = flat_at_height((Plan){along.y * scale, -along.x * scale}, 0);
        double reach = -DBL_MAX;
        for (uint32_t corner = 0; corner < 3; corner++) {
            reach = clamp_double(flat_dot(flat(outwards), plan[corner]), reach, DBL_MAX);
        }
        block->edges[i][0].at[lane] = outwards.x;
        block->edges[i][1].at[lane] = outwards.y;
        block->edges[i][2].at[lane] = (float)reach;
        if (length > NAV_FENCE_LENGTH) {
            remove_fence(block, lane, i);
        }
    }
}

static void set_plane(NavBlock *block, uint32_t lane, const HeelVec3 corners[3]) {
    NavOffset first = offset_to(corners[1], corners[0]);
    NavOffset second = offset_to(corners[2], corners[0]);
    NavOffset normal = offset_cross(first, second);
    double area = offset_dot(normal, normal);
    if (area <= SLIVER * offset_dot(first, first) * offset_dot(second, second)) {
        remove_fence(block, lane, 0);
        return;
    }
    double length = sqrt(area);
    for (uint32_t axis = 0; axis < 3; axis++) {
        block->plane[axis].at[lane] = (float)(normal.axes[axis] / length);
    }
    NavOffset corner = offset_to(corners[0], vec3(0, 0, 0));
    block->plane[3].at[lane] = (float)(offset_dot(normal, corner) / length);
}

static NavNode make_leaf(Builder *builder, const Member *members, uint32_t count) {
    NavNode leaf = {builder->boxes[members[0].triangle], builder->index->block_count++, count};
    NavBlock *block = &builder->index->blocks[leaf.first];
    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t triangle = members[lane].triangle;
        block->triangles[lane] = triangle;
        set_box(block, lane, builder->boxes[triangle]);
        set_edges(block, lane, builder->triangles[triangle].corners);
        set_plane(block, lane, builder->triangles[triangle].corners);
        leaf.box = box_join(leaf.box, builder->boxes[triangle]);
    }
    for (uint32_t lane = count; lane < WIDE_LANES; lane++) {
        set_box(block, lane, (NavBox){{INFINITY, 0, 0}, {INFINITY, 0, 0}});
        block->triangles[lane] = block->triangles[0];
    }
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

bool heel_nav_build_blocks(NavIndex *index, const NavTriangle *triangles, const NavBox *boxes,
                           uint32_t count, const HeelAllocator *allocator) {
    index->blocks = heel_allocate(allocator, lane_groups(count), sizeof(NavBlock));
    index->nodes = heel_allocate(allocator, 2 * lane_groups(count) + 1, sizeof(NavNode));
    Member *members = heel_allocate(allocator, count, sizeof(Member));
    bool ok = index->blocks && index->nodes && members;
    if (ok && count > 0) {
        for (uint32_t t = 0; t < count; t++) {
            const HeelVec3 *corners = triangles[t].corners;
            HeelVec3 sum = vec3_add(vec3_add(corners[0], corners[1]), corners[2]);
            members[t] = (Member){{sum.x, sum.y, sum.z * HEIGHT_WEIGHT}, t};
        }
        Builder builder = {index, triangles, boxes, 1};
        index->nodes[0] = make_node(&builder, members, count);
    }
    heel_release(allocator, members);
    return ok;
}
