#include "detour.h"

#include "io/recast.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <map>
#include <vector>

struct Detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> references; // For each of our polygons.
};

namespace {

constexpr float CELL_SIZE = 10;
constexpr float CELL_HEIGHT = 5;
constexpr float TILE_SIZE = CELL_SIZE * float(RECAST_TILE_CELLS);
constexpr float BOTTOM = -1e5f;
constexpr size_t CORNERS = RECAST_MAX_CORNERS;
constexpr uint16_t NONE = 0xffff;
constexpr int MAX_PATH = 4096;

using Point = std::array<float, 3>;
using Cell = std::array<uint16_t, 3>;
using TileKey = std::pair<int, int>;

Point y_up(HeelVec3 point) {
    return {point.x, point.z, point.y};
}

struct Tile {
    std::vector<uint32_t> sources;
    std::vector<Cell> vertices;
    std::map<Cell, uint16_t> welded;
    std::vector<std::array<uint16_t, 2 * CORNERS>> polygons;
    std::vector<unsigned> detail;
    std::vector<Point> detail_vertices;
    std::vector<uint8_t> detail_triangles;
};

uint16_t weld(Tile &tile, TileKey key, HeelVec3 point) {
    const Cell cell = {uint16_t((point.x - float(key.first) * TILE_SIZE) / CELL_SIZE),
                       uint16_t((point.z - BOTTOM) / CELL_HEIGHT),
                       uint16_t((point.y - float(key.second) * TILE_SIZE) / CELL_SIZE)};
    if (tile.welded.emplace(cell, uint16_t(tile.vertices.size())).second) {
        tile.vertices.push_back(cell);
    }
    return tile.welded[cell];
}

// A baked polygon's vertices are in a row, corners first. Detour winds the other way.
void add_polygon(Tile &tile, TileKey key, const HeelNavmeshDef &def, uint32_t polygon) {
    const uint32_t base = def.corners[def.polygon_starts[polygon]];
    const uint32_t corners = def.polygon_starts[polygon + 1] - def.polygon_starts[polygon];
    const uint32_t end = polygon + 1 < def.polygon_count
                             ? def.corners[def.polygon_starts[polygon + 1]]
                             : def.vertex_count;
    auto turned = [corners](uint32_t i) { return i < corners ? corners - 1 - i : i; };
    const uint32_t *starts = def.detail_starts + polygon;
    tile.sources.push_back(polygon);
    tile.polygons.emplace_back().fill(NONE);
    tile.detail.insert(tile.detail.end(),
                       {unsigned(tile.detail_vertices.size()), end - base,
                        unsigned(tile.detail_triangles.size() / 4), starts[1] - starts[0]});
    for (uint32_t i = 0; i < end - base; i++) {
        tile.detail_vertices.push_back(y_up(def.vertices[base + turned(i)]));
        if (i < corners) {
            tile.polygons.back()[i] = weld(tile, key, def.vertices[base + turned(i)]);
        }
    }
    for (uint32_t triangle = starts[0]; triangle < starts[1]; triangle++) {
        for (uint32_t i = 3; i-- > 0;) {
            const uint32_t vertex = def.detail_indices[triangle * 3 + i] - base;
            tile.detail_triangles.push_back(uint8_t(turned(vertex)));
        }
        tile.detail_triangles.push_back(0x15); // Any of its edges may be the polygon's.
    }
}

uint16_t border_side(Cell a, Cell b) {
    const size_t axes[] = {0, 2, 0, 2};
    const uint16_t lines[] = {0, RECAST_TILE_CELLS, RECAST_TILE_CELLS, 0};
    for (uint16_t side = 0; side < 4; side++) {
        if (a[axes[side]] == lines[side] && b[axes[side]] == lines[side]) {
            return uint16_t(DT_EXT_LINK | side);
        }
    }
    return NONE;
}

void find_neighbours(Tile &tile) {
    std::map<std::pair<uint16_t, uint16_t>, uint16_t> owners;
    for (int pass = 0; pass < 2; pass++) {
        uint16_t index = 0;
        for (auto &polygon : tile.polygons) {
            for (size_t i = 0; i < CORNERS && polygon[i] != NONE; i++) {
                const uint16_t a = polygon[i];
                const uint16_t b = polygon[i + 1 < CORNERS && polygon[i + 1] != NONE ? i + 1 : 0];
                owners[{a, b}] = index;
                const auto other = owners.find({b, a});
                polygon[CORNERS + i] = other != owners.end()
                                           ? other->second
                                           : border_side(tile.vertices[a], tile.vertices[b]);
            }
            index++;
        }
    }
}

void add_tile(Detour &detour, TileKey key, Tile &tile) {
    find_neighbours(tile);
    const std::vector<uint16_t> flags(tile.polygons.size(), 1);
    const std::vector<uint8_t> areas(tile.polygons.size(), 0);
    dtNavMeshCreateParams params = {};
    params.verts = tile.vertices[0].data();
    params.vertCount = int(tile.vertices.size());
    params.polys = tile.polygons[0].data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = int(tile.polygons.size());
    params.nvp = CORNERS;
    params.detailMeshes = tile.detail.data();
    params.detailVerts = tile.detail_vertices[0].data();
    params.detailVertsCount = int(tile.detail_vertices.size());
    params.detailTris = tile.detail_triangles.data();
    params.detailTriCount = int(tile.detail_triangles.size() / 4);
    params.tileX = key.first;
    params.tileY = key.second;
    dtVset(params.bmin, float(key.first) * TILE_SIZE, BOTTOM, float(key.second) * TILE_SIZE);
    dtVset(params.bmax, params.bmin[0] + TILE_SIZE, -BOTTOM, params.bmin[2] + TILE_SIZE);
    params.walkableClimb = 45;
    params.cs = CELL_SIZE;
    params.ch = CELL_HEIGHT;
    unsigned char *data = nullptr;
    int size = 0;
    dtTileRef added = 0;
    if (!dtCreateNavMeshData(&params, &data, &size) ||
        dtStatusFailed(detour.mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, &added))) {
        std::abort();
    }
    for (uint32_t i = 0; i < tile.sources.size(); i++) {
        detour.references[tile.sources[i]] = added | i;
    }
}

TileKey tile_of(const HeelNavmeshDef &def, uint32_t polygon) {
    float x = INFINITY;
    float y = INFINITY;
    for (uint32_t i = def.polygon_starts[polygon]; i < def.polygon_starts[polygon + 1]; i++) {
        x = std::fmin(x, def.vertices[def.corners[i]].x);
        y = std::fmin(y, def.vertices[def.corners[i]].y);
    }
    return {int(std::floor(x / TILE_SIZE)), int(std::floor(y / TILE_SIZE))};
}

} // namespace

Detour *detour_create(const HeelNavmeshDef *def) {
    std::map<TileKey, Tile> tiles;
    for (uint32_t polygon = 0; polygon < def->polygon_count; polygon++) {
        const TileKey key = tile_of(*def, polygon);
        add_polygon(tiles[key], key, *def, polygon);
    }
    auto *detour = new Detour;
    const dtNavMeshParams params = {{0, 0, 0}, TILE_SIZE, TILE_SIZE, int(tiles.size()), 256};
    detour->mesh.init(&params);
    detour->references.resize(def->polygon_count);
    for (auto &[key, tile] : tiles) {
        add_tile(*detour, key, tile);
    }
    detour->query.init(&detour->mesh, 16384);
    return detour;
}

void detour_destroy(Detour *detour) {
    delete detour;
}

bool detour_nearest(const Detour *detour, HeelVec3 point, HeelVec3 extent, HeelVec3 *nearest) {
    dtPolyRef polygon = 0;
    Point found = {};
    detour->query.findNearestPoly(y_up(point).data(), y_up(extent).data(), &detour->filter,
                                  &polygon, found.data());
    *nearest = {found[0], found[2], found[1]};
    return polygon != 0;
}

float detour_path_length(const Detour *detour, HeelNavPoint from, HeelNavPoint to) {
    const Point start = y_up(from.position);
    const Point end = y_up(to.position);
    dtPolyRef corridor[MAX_PATH];
    int count = 0;
    detour->query.findPath(detour->references[from.polygon], detour->references[to.polygon],
                           start.data(), end.data(), &detour->filter, corridor, &count, MAX_PATH);
    if (count == 0 || corridor[count - 1] != detour->references[to.polygon]) {
        return -1;
    }
    float corners[MAX_PATH][3];
    detour->query.findStraightPath(start.data(), end.data(), corridor, count, corners[0], nullptr,
                                   nullptr, &count, MAX_PATH);
    float length = 0;
    for (int i = 1; i < count; i++) {
        length += dtVdist2D(corners[i - 1], corners[i]);
    }
    return length;
}
