#include "ai/tree/tree.h"

typedef struct Visit {
    TreeNode *nodes;
    void *context;
    const HeelTick *tick;
} Visit;

static TreeStatus run_node(const Visit *visit, uint32_t index);

static TreeStatus run_while(const Visit *visit, uint32_t index, TreeStatus carry_on) {
    const TreeNode *nodes = visit->nodes;
    TreeStatus status = carry_on;
    for (uint32_t child = index + 1; status == carry_on && child < nodes[index].end;
         child = nodes[child].end) {
        status = run_node(visit, child);
    }
    return status;
}

static TreeStatus run_parallel(const Visit *visit, uint32_t index) {
    const TreeNode *nodes = visit->nodes;
    uint32_t counts[TREE_RUNNING + 1] = {0};
    for (uint32_t child = index + 1; child < nodes[index].end; child = nodes[child].end) {
        counts[run_node(visit, child)]++;
    }
    if (counts[TREE_SUCCESS] >= nodes[index].successes) {
        return TREE_SUCCESS;
    }
    bool possible = counts[TREE_SUCCESS] + counts[TREE_RUNNING] >= nodes[index].successes;
    return possible ? TREE_RUNNING : TREE_FAILURE;
}

static TreeStatus run_cooldown(const Visit *visit, uint32_t index) {
    TreeNode *node = &visit->nodes[index];
    if (visit->tick->index < node->ready_tick) {
        return TREE_FAILURE;
    }
    TreeStatus status = run_node(visit, index + 1);
    if (status == TREE_SUCCESS) {
        node->ready_tick = tick_after(visit->tick, node->seconds);
    }
    return status;
}

static TreeStatus inverse(TreeStatus status) {
    if (status == TREE_RUNNING) {
        return status;
    }
    return status == TREE_SUCCESS ? TREE_FAILURE : TREE_SUCCESS;
}

static TreeStatus run_node(const Visit *visit, uint32_t index) {
    switch (visit->nodes[index].kind) {
    case TREE_SEQUENCE:
        return run_while(visit, index, TREE_SUCCESS);
    case TREE_SELECTOR:
        return run_while(visit, index, TREE_FAILURE);
    case TREE_PARALLEL:
        return run_parallel(visit, index);
    case TREE_INVERTER:
        return inverse(run_node(visit, index + 1));
    case TREE_COOLDOWN:
        return run_cooldown(visit, index);
    default:
        return visit->nodes[index].leaf->run(visit->context, visit->tick);
    }
}

void heel_tree_reset(Tree *tree) {
    for (uint32_t i = 0; i < tree->count; i++) {
        tree->nodes[i].ready_tick = 0;
    }
}

TreeStatus heel_tree_tick(Tree *tree, void *context, const HeelTick *tick) {
    return run_node(&(Visit){tree->nodes, context, tick}, 0);
}
