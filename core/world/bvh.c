// Cuts wide nodes from a binary tree so that a query is likely to visit as few as it can (Ylitie,
// Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs",
// 2017). Nothing here changes what a query returns, only how fast.
#include "world/bvh.h"

#include "math/vec3.h"
#include "world/pairs.h"

static const float NO_BOUND = 1e15f;

// What a node's memory costs, in the triangles under a node whose visits would cost as much.
static const float NODE_PRICE = 16;

typedef struct BvhBuilder {
    Bvh *bvh;
    const HeelWorldDef *def;
    Pair *pairs;
    const uint32_t *triangles;
    float triangles_per_exposure; // Of the root.
    uint32_t node_count, block_count;
} BvhBuilder;

// The least cost of the nodes under a pair, if it may stand as i + 1 children of its parent.
typedef struct Costs {
    float with[BVH_WIDTH];
} Costs;

// Queries may spread evenly or gather where the detail is, so exposure and triangles both count.
static float node_cost(const BvhBuilder *builder, const Pair *pair) {
    return box_exposure(&pair->box) * builder->triangles_per_exposure + (float)pair->count +
           NODE_PRICE;
}

// Sets the `shares` of a pair and of all under it.
static Costs plan_shares(const BvhBuilder *builder, Pair *pair) {
    Costs costs = {0};
    if (pair_is_leaf(pair)) {
        return costs;
    }
    Costs first = plan_shares(builder, pair + 1);
    Costs second = plan_shares(builder, &builder->pairs[pair->second]);
    for (int i = 1; i < BVH_WIDTH; i++) {
        costs.with[i] = INFINITY;
        int best = 1;
        for (int share = 1; share <= i; share++) {
            float cost = first.with[share - 1] + second.with[i - share];
            best = cost < costs.with[i] ? share : best;
            costs.with[i] = min_float(cost, costs.with[i]);
        }
        pair->shares[i] = (uint8_t)best;
    }
    // With every place to itself a pair always divides, so a node can be made from it.
    costs.with[0] = node_cost(builder, pair) + costs.with[BVH_WIDTH - 1];
    for (int i = 1; i < BVH_WIDTH - 1; i++) {
        if (costs.with[0] < costs.with[i]) {
            costs.with[i] = costs.with[0];
            pair->shares[i] = 0;
        }
    }
    return costs;
}

typedef struct Children {
    const Pair *pairs[BVH_WIDTH];
    uint32_t count;
} Children;

static void list_children(const BvhBuilder *builder, const Pair *pair, uint32_t places,
                          Children *children) {
    uint32_t share = pair->shares[places - 1];
    if (share == 0) {
        children->pairs[children->count++] = pair;
        return;
    }
    list_children(builder, pair + 1, share, children);
    list_children(builder, &builder->pairs[pair->second], places - share, children);
}

static uint32_t count_nodes(const BvhBuilder *builder, const Pair *pair) {
    Children children = {0};
    list_children(builder, pair, BVH_WIDTH, &children);
    uint32_t count = 1;
    for (uint32_t i = 0; i < children.count; i++) {
        count += pair_is_leaf(children.pairs[i]) ? 0 : count_nodes(builder, children.pairs[i]);
    }
    return count;
}

static void set_bounds(BvhNode *node, uint32_t child, const Pair *pair) {
    Lanes *bounds = node->bounds[child / WIDE_LANES];
    for (int axis = 0; axis < 3; axis++) {
        bounds[axis].at[child % WIDE_LANES] = pair ? pair->box.at[axis] : NO_BOUND;
        bounds[axis + 3].at[child % WIDE_LANES] = pair ? -pair->box.at[BOX_HIGH + axis] : -NO_BOUND;
    }
}

static void fill_node(BvhBuilder *builder, BvhNode *node, const Pair *pair) {
    Children children = {0};
    list_children(builder, pair, BVH_WIDTH, &children);
    Children inner = {0};
    uint32_t leaf_count = 0;
    node->first_block = builder->block_count;
    for (uint32_t i = 0; i < children.count; i++) {
        const Pair *child = children.pairs[i];
        if (pair_is_leaf(child)) {
            set_bounds(node, leaf_count++, child);
            heel_trace_block_fill(&builder->bvh->blocks[builder->block_count++], builder->def,
                                  builder->triangles + child->first, child->count);
        } else {
            inner.pairs[inner.count++] = child;
        }
    }
    node->leaves = (1u << leaf_count) - 1;
    node->node_base = builder->node_count - leaf_count;
    builder->node_count += inner.count;
    for (uint32_t child = leaf_count; child < BVH_WIDTH; child++) {
        const Pair *below = inner.pairs[child - leaf_count];
        set_bounds(node, child, below);
        if (below) {
            fill_node(builder, &builder->bvh->nodes[node->node_base + child], below);
        }
    }
}

static bool cut_nodes(Bvh *bvh, const PairTree *tree, const HeelWorldDef *def,
                      const HeelAllocator *allocator) {
    Pair *root = tree->pairs.items;
    float density = (float)root->count / box_exposure(&root->box);
    BvhBuilder builder = {bvh, def, root, tree->triangles, density, 1, 0};
    plan_shares(&builder, root);
    bvh->nodes = heel_allocate(allocator, count_nodes(&builder, root), sizeof *bvh->nodes);
    bvh->blocks = heel_allocate(allocator, tree->pairs.count / 2 + 1, sizeof *bvh->blocks);
    if (!bvh->nodes || !bvh->blocks) {
        return false;
    }
    fill_node(&builder, bvh->nodes, root);
    return true;
}

bool heel_bvh_build(Bvh *bvh, const HeelWorldDef *def, bool (*wanted)(HeelObjectKind),
                    const HeelAllocator *allocator) {
    *bvh = (Bvh){0};
    PairTree tree;
    bool ok = heel_pairs_build(&tree, def, wanted, allocator) &&
              (tree.pairs.count == 0 || cut_nodes(bvh, &tree, def, allocator));
    heel_pairs_release(&tree, allocator);
    return ok;
}

void heel_bvh_release(Bvh *bvh, const HeelAllocator *allocator) {
    heel_release(allocator, bvh->nodes);
    heel_release(allocator, bvh->blocks);
}
