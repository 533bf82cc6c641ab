#include "nav/nearest_kernel.h"

bool heel_nav_nearest_scalar(const HeelNavmesh *mesh, HeelVec3 point, HeelVec3 extent,
                             HeelNavPoint *nearest) {
    return find_nearest(mesh, point, extent, nearest);
}
