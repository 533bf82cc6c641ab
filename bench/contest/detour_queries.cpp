#include "contest/detour_mesh.h"

#include <DetourCommon.h>

namespace {

constexpr int MAX_PATH = 4096;

HeelVec3 z_up(const float point[3]) {
    return {point[0], point[2], point[1]};
}

} // namespace

bool detour_nearest(const Detour *detour, HeelVec3 point, HeelVec3 extent, HeelVec3 *nearest) {
    dtPolyRef polygon = 0;
    DetourPoint found = {};
    detour->query.findNearestPoly(y_up(point).data(), y_up(extent).data(), &detour->filter,
                                  &polygon, found.data());
    *nearest = z_up(found.data());
    return polygon != 0;
}

HeelPathStatus detour_path(const Detour *detour, HeelNavPoint from, HeelNavPoint to,
                           HeelPath *path) {
    const DetourPoint start = y_up(from.position);
    DetourPoint end = y_up(to.position);
    const dtPolyRef goal = detour->references[to.polygon];
    dtPolyRef corridor[MAX_PATH];
    int count = 0;
    *path = {path->points, path->capacity, 0, false, 0};
    detour->query.findPath(detour->references[from.polygon], goal, start.data(), end.data(),
                           &detour->filter, corridor, &count, MAX_PATH);
    if (count == 0) {
        return HEEL_PATH_NONE;
    }
    const bool complete = corridor[count - 1] == goal;
    if (!complete) {
        detour->query.closestPointOnPoly(corridor[count - 1], y_up(to.position).data(), end.data(),
                                         nullptr);
    }
    float corners[MAX_PATH][3];
    detour->query.findStraightPath(start.data(), end.data(), corridor, count, corners[0], nullptr,
                                   nullptr, &count, MAX_PATH);
    for (int i = 0; i < count; i++) {
        path->length += i > 0 ? dtVdist(corners[i - 1], corners[i]) : 0;
        path->truncated = path->count == path->capacity;
        if (!path->truncated) {
            path->points[path->count++].position = z_up(corners[i]);
        }
    }
    return complete ? HEEL_PATH_COMPLETE : HEEL_PATH_PARTIAL;
}
