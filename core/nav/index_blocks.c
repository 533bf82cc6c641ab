// Packs triangles into the lanes of blocks.
#include "nav/index.h"
#include "nav/triangle.h"

#include <string.h>

// Below this squared sine of a corner's angle, a triangle's normal is not to be trusted.
#define SLIVER 1e-6

static void set_box(NavBlock *block, uint32_t lane, NavBox box) {
    const float low[3] = {box.low.x, box.low.y, box.low.z};
    const float high[3] = {box.high.x, box.high.y, box.high.z};
    for (uint32_t axis = 0; axis < 3; axis++) {
        block->low[axis].at[lane] = low[axis];
        block->high[axis].at[lane] = high[axis];
    }
}

// `normal` may have any length but 0, and is reversed if `sign` is -1.
static void set_plane(Lanes plane[4], uint32_t lane, NavOffset normal, double sign,
                      HeelVec3 through) {
    double scale = sign / sqrt(offset_dot(normal, normal));
    for (uint32_t axis = 0; axis < 3; axis++) {
        plane[axis].at[lane] = (float)(normal.axes[axis] * scale);
    }
    plane[3].at[lane] = (float)(offset_dot(normal, offset_to(through, vec3(0, 0, 0))) * scale);
}

static void set_planes(NavBlock *block, uint32_t lane, const HeelVec3 corners[3]) {
    NavOffset first = offset_to(corners[1], corners[0]);
    NavOffset second = offset_to(corners[2], corners[0]);
    NavOffset normal = offset_cross(first, second);
    if (offset_dot(normal, normal) <=
        SLIVER * offset_dot(first, first) * offset_dot(second, second)) {
        return;
    }
    set_plane(block->plane, lane, normal, normal.axes[2] < 0 ? -1 : 1, corners[0]);
    for (uint32_t i = 0, previous = 2; i < 3; previous = i++) {
        NavOffset outwards = offset_cross(offset_to(corners[i], corners[previous]), normal);
        set_plane(block->fences[i], lane, outwards, 1, corners[i]);
    }
}

void heel_nav_block_fill(NavBlock *block, const NavTriangle *triangles, const uint32_t *members,
                         uint32_t count) {
    for (uint32_t lane = 0; lane < count; lane++) {
        const HeelVec3 *corners = triangles[members[lane]].corners;
        memcpy(&block->triangles.at[lane], &members[lane], sizeof *members);
        set_box(block, lane, triangle_box(corners));
        set_planes(block, lane, corners);
    }
    for (uint32_t lane = count; lane < WIDE_LANES; lane++) {
        set_box(block, lane, (NavBox){{INFINITY, 0, 0}, {INFINITY, 0, 0}});
    }
}
