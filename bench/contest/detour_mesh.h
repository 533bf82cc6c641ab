// What a Detour holds.
#ifndef HEEL_BENCH_DETOUR_MESH_H
#define HEEL_BENCH_DETOUR_MESH_H

#include "contest/detour.h"

#include <DetourNavMeshQuery.h>

#include <array>
#include <vector>

struct Detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> references; // For each of our polygons.
};

using DetourPoint = std::array<float, 3>;

inline DetourPoint y_up(HeelVec3 point) {
    return {point.x, point.z, point.y};
}

#endif
