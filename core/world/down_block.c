#include "world/down_block.h"

// A line exactly on an edge counts as a hair towards +X of it or, if the edge runs along X,
// towards +Y. Exactly one of the triangles round an edge or a corner then holds it.
static bool owns_edge(double dx, double dy) {
    return dy < 0 || (dy == 0 && dx > 0);
}

static float edge_height(const DownBlock *block, uint32_t lane, float x, float y) {
    double xs[3];
    double ys[3];
    for (int i = 0; i < 3; i++) {
        xs[i] = (double)(block->x[i].at[lane] - x);
        ys[i] = (double)(block->y[i].at[lane] - y);
    }
    double weights[3];
    for (int i = 0; i < 3; i++) {
        int from = (i + 1) % 3;
        int to = (i + 2) % 3;
        // Products of floats are exact in double, and so is this sign.
        weights[i] = xs[from] * ys[to] - ys[from] * xs[to];
        if (weights[i] < 0 ||
            (weights[i] == 0 && !owns_edge(xs[to] - xs[from], ys[to] - ys[from]))) {
            return -INFINITY;
        }
    }
    double rise =
        weights[1] * (double)block->rise[0].at[lane] + weights[2] * (double)block->rise[1].at[lane];
    return block->z.at[lane] + (float)(rise / (weights[0] + weights[1] + weights[2]));
}

void heel_down_settle_edges(const DownBlock *block, uint32_t lanes, float x, float y,
                            Lanes *heights) {
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = lowest_lane(lanes);
        heights->at[lane] = edge_height(block, lane, x, y);
    }
}
