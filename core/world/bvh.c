// Builds the hierarchy from the top, by the surface area heuristic over binned centres.
// Nothing here changes what a query returns, only how fast.
#include "world/bvh.h"

#include "math/vec3.h"
#include "world/buffer.h"

enum { BINS = 16 };

typedef struct Box {
    float low[3], high[3];
} Box;

static const Box NO_BOX = {{1e15f, 1e15f, 1e15f}, {-1e15f, -1e15f, -1e15f}};

typedef struct Item {
    Box box;
    uint32_t triangle;
} Item;

// Neighbouring items and the box round them.
typedef struct Group {
    Box box;
    Item *items;
    uint32_t count;
} Group;

typedef struct Cut {
    int axis;
    float low, scale; // What turns a centre into a bin.
    int bin;          // The first on the far side.
    float cost;
} Cut;

typedef struct BvhBuilder {
    const HeelAllocator *allocator;
    Buffer nodes;  // BvhNode
    Buffer leaves; // Group
} BvhBuilder;

static void grow(Box *box, const Box *other) {
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = min_float(box->low[axis], other->low[axis]);
        box->high[axis] = max_float(box->high[axis], other->high[axis]);
    }
}

static float half_area(const Box *box) {
    float x = box->high[0] - box->low[0];
    float y = box->high[1] - box->low[1];
    float z = box->high[2] - box->low[2];
    return x * y + y * z + z * x;
}

static Group group_of(Item *items, uint32_t count) {
    Group group = {NO_BOX, items, count};
    for (uint32_t i = 0; i < count; i++) {
        grow(&group.box, &items[i].box);
    }
    return group;
}

static float centre(const Item *item, int axis) {
    return (item->box.low[axis] + item->box.high[axis]) / 2;
}

static int bin_of(const Cut *cut, const Item *item) {
    return (int)((centre(item, cut->axis) - cut->low) * cut->scale);
}

// A block costs the same however many lanes it uses.
static float cost_of(const Box *box, uint32_t count) {
    return half_area(box) * (float)lane_groups(count);
}

// The cheapest cut across an axis; its cost is infinite if the centres do not spread along it.
static Cut cut_across(const Group *group, int axis) {
    Cut cut = {.axis = axis, .low = INFINITY, .cost = INFINITY};
    float high = -INFINITY;
    for (uint32_t i = 0; i < group->count; i++) {
        cut.low = min_float(cut.low, centre(&group->items[i], axis));
        high = max_float(high, centre(&group->items[i], axis));
    }
    if (high - cut.low < 1e-6f) {
        return cut;
    }
    cut.scale = (BINS - 0.01f) / (high - cut.low);

    Box boxes[BINS];
    uint32_t counts[BINS] = {0};
    for (int bin = 0; bin < BINS; bin++) {
        boxes[bin] = NO_BOX;
    }
    for (uint32_t i = 0; i < group->count; i++) {
        int bin = bin_of(&cut, &group->items[i]);
        grow(&boxes[bin], &group->items[i].box);
        counts[bin]++;
    }

    float far_costs[BINS];
    Box side = NO_BOX;
    uint32_t count = 0;
    for (int bin = BINS - 1; bin > 0; bin--) {
        grow(&side, &boxes[bin]);
        count += counts[bin];
        far_costs[bin] = cost_of(&side, count);
    }
    side = NO_BOX;
    count = 0;
    for (int bin = 1; bin < BINS; bin++) {
        grow(&side, &boxes[bin - 1]);
        count += counts[bin - 1];
        float cost = cost_of(&side, count) + far_costs[bin];
        if (cost < cut.cost) {
            cut.cost = cost;
            cut.bin = bin;
        }
    }
    return cut;
}

// Moves the near side of the cheapest cut to the front, and returns how many items that is.
static uint32_t partition(const Group *group) {
    Cut best = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        Cut cut = cut_across(group, axis);
        if (cut.cost < best.cost) {
            best = cut;
        }
    }
    if (best.bin == 0) {
        return group->count / 2;
    }
    uint32_t near_count = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        Item item = group->items[i];
        if (bin_of(&best, &item) < best.bin) {
            group->items[i] = group->items[near_count];
            group->items[near_count++] = item;
        }
    }
    return near_count;
}

// The group to split next, or NULL if each fits a block.
static Group *largest_group(Group *groups, uint32_t count, bool even) {
    Group *largest = NULL;
    float largest_size = -1;
    for (uint32_t i = 0; i < count; i++) {
        float size = even ? (float)groups[i].count : half_area(&groups[i].box);
        if (groups[i].count > WIDE_LANES && size > largest_size) {
            largest = &groups[i];
            largest_size = size;
        }
    }
    return largest;
}

// Splits groups[0] into up to WIDE_LANES groups and returns how many.
static uint32_t divide(Group *groups, bool even) {
    uint32_t count = 1;
    while (count < WIDE_LANES) {
        Group *group = largest_group(groups, count, even);
        if (!group) {
            break;
        }
        uint32_t near_count = even ? group->count / 2 : partition(group);
        groups[count++] = group_of(group->items + near_count, group->count - near_count);
        *group = group_of(group->items, near_count);
    }
    return count;
}

static bool add_leaf(BvhBuilder *builder, const Group *group, uint32_t *child) {
    *child = BVH_LEAF | builder->leaves.count;
    Group *leaf = heel_buffer_extend(&builder->leaves, builder->allocator, 1, sizeof *leaf);
    if (leaf) {
        *leaf = *group;
    }
    return leaf;
}

static bool add_node(BvhBuilder *builder, const Group *group, int depth, uint32_t *index) {
    *index = builder->nodes.count;
    if (!heel_buffer_extend(&builder->nodes, builder->allocator, 1, sizeof(BvhNode))) {
        return false;
    }
    Group groups[WIDE_LANES] = {*group};
    uint32_t count = divide(groups, depth >= BVH_UNEVEN_DEPTH);
    BvhNode node = {0};
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        const Box *box = lane < count ? &groups[lane].box : &NO_BOX;
        for (int axis = 0; axis < 3; axis++) {
            node.bounds[axis].at[lane] = box->low[axis];
            node.bounds[axis + 3].at[lane] = box->high[axis];
        }
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = groups[i].count > WIDE_LANES
                 ? add_node(builder, &groups[i], depth + 1, &node.children[i])
                 : add_leaf(builder, &groups[i], &node.children[i]);
    }
    ((BvhNode *)builder->nodes.items)[*index] = node;
    return ok;
}

static bool collect_items(Buffer *items, const HeelWorldDef *def, bool (*wanted)(HeelObjectKind),
                          const HeelAllocator *allocator) {
    for (uint32_t i = 0; i < def->triangle_count; i++) {
        WorldTriangle triangle = world_triangle(def, i);
        if (!wanted(triangle.kind)) {
            continue;
        }
        Item *item = heel_buffer_extend(items, allocator, 1, sizeof *item);
        if (!item) {
            return false;
        }
        *item = (Item){NO_BOX, i};
        for (int corner = 0; corner < 3; corner++) {
            HeelVec3 p = triangle.corners[corner];
            grow(&item->box, &(Box){{p.x, p.y, p.z}, {p.x, p.y, p.z}});
        }
    }
    return true;
}

static bool fill_blocks(Bvh *bvh, const BvhBuilder *builder, const HeelWorldDef *def) {
    const Group *leaves = builder->leaves.items;
    bvh->blocks = heel_allocate(builder->allocator, builder->leaves.count, sizeof *bvh->blocks);
    for (uint32_t i = 0; bvh->blocks && i < builder->leaves.count; i++) {
        uint32_t triangles[WIDE_LANES] = {0};
        for (uint32_t lane = 0; lane < leaves[i].count; lane++) {
            triangles[lane] = leaves[i].items[lane].triangle;
        }
        heel_trace_block_fill(&bvh->blocks[i], def, triangles, leaves[i].count);
    }
    return bvh->blocks;
}

bool heel_bvh_build(Bvh *bvh, const HeelWorldDef *def, bool (*wanted)(HeelObjectKind),
                    const HeelAllocator *allocator) {
    BvhBuilder builder = {.allocator = allocator};
    Buffer items = {0};
    *bvh = (Bvh){0};
    bool ok = collect_items(&items, def, wanted, allocator);
    if (ok && items.count > 0) {
        Group all = group_of(items.items, items.count);
        uint32_t root;
        ok = add_node(&builder, &all, 0, &root) && fill_blocks(bvh, &builder, def);
    }
    bvh->nodes = builder.nodes.items;
    heel_release(allocator, builder.leaves.items);
    heel_release(allocator, items.items);
    return ok;
}

void heel_bvh_release(Bvh *bvh, const HeelAllocator *allocator) {
    heel_release(allocator, bvh->nodes);
    heel_release(allocator, bvh->blocks);
}
