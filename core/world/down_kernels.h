// Down-rays on the grid, compiled once for each back end. Each query has a short way with hardly a
// branch, which suits most rays, and falls back on a thorough one.
#ifndef HEEL_WORLD_DOWN_KERNELS_H
#define HEEL_WORLD_DOWN_KERNELS_H

#include "math/vec3.h"
#include "world/down_block.h"
#include "world/terrain.h"

enum { DOWN_BATCH_STRIDE = 32, DOWN_PASS_SIZE = 32, CACHE_LINE = 64 };

static const float SAME_SURFACE = 0.1f;

// Keeps `keys` descending. It has one place more than a pass holds, for the key that drops out.
WIDE_INLINE uint32_t insert_key(DownKey *keys, uint32_t count, DownKey key) {
    uint32_t place = count;
    for (; place > 0 && keys[place - 1] < key; place--) {
        keys[place] = keys[place - 1];
    }
    keys[place] = key;
    return count + (count < DOWN_PASS_SIZE);
}

// Of the lanes at the height `highest`. A block with no hit takes the same branches as one with
// one.
WIDE_INLINE uint32_t best_rank(const DownBlock *block, Wide z, Wide highest) {
    uint32_t lanes = wide_bits(wide_equal(z, highest));
    uint32_t rank = block->ranks[lowest_lane(lanes)];
    uint32_t tied = lanes & (lanes - 1) & wide_bits(wide_less(wide_splat(-INFINITY), z));
    for (; tied; tied &= tied - 1) {
        uint32_t other = block->ranks[lowest_lane(tied)];
        rank = other > rank ? other : rank;
    }
    return rank;
}

WIDE_APART bool first_hit_thoroughly(const Grid *grid, uint32_t index, float x, float y, float top,
                                     float length, HeelDownHit *hit) {
    DownKey best = down_key(ray_bottom(top, length), 0);
    do {
        const DownBlock *block = &grid->blocks[index];
        Wide z = down_block_heights(block, wide_splat(x), wide_splat(y));
        z = wide_select(wide_less_equal(z, wide_splat(top)), z, wide_splat(-INFINITY));
        Wide highest = wide_highest(z);
        DownKey key = down_key(wide_first(highest), best_rank(block, z, highest));
        best = key > best ? key : best;
    } while (down_key(grid->rests[index++], UINT32_MAX) > best);

    bool found = (uint32_t)best != 0;
    *hit = found ? down_key_hit(best) : NO_DOWN_HIT;
    return found;
}

// Each lane's hit from `origin` down, or -INFINITY. False if the ray may be on an edge.
WIDE_INLINE bool heights_below(const DownBlock *block, HeelVec3 origin, Wide *heights) {
    Wide3 start = wide3_splat(origin);
    Crossing crossing = down_block_cross(block, start.x, start.y);
    WideMask met =
        wide_and(wide_less(wide_zero(), crossing.least), wide_less_equal(crossing.z, start.z));
    *heights = wide_select(met, crossing.z, wide_splat(-INFINITY));
    return !crossing_on_edges(&crossing);
}

// `heights` are those of the run's first block, and `sure` says whether they hold.
WIDE_INLINE bool first_hit_among(const Grid *grid, uint32_t index, Wide heights, bool sure,
                                 HeelVec3 origin, float length, HeelDownHit *hit) {
    if (sure) {
        Wide highest = wide_highest(heights);
        uint32_t lanes = wide_bits(wide_equal(heights, highest));
        float z = wide_first(highest);
        float rest = grid->rests[index];
        // No hit is above the origin, so a negative length leaves none above the bottom.
        if (z >= origin.z - length && z > rest && length >= 0 && !(lanes & (lanes - 1))) {
            *hit = down_rank_hit(z, grid->blocks[index].ranks[lowest_lane(lanes)]);
            return true;
        }
        if (max_float(z, rest) < ray_bottom(origin.z, length)) {
            *hit = NO_DOWN_HIT;
            return false;
        }
    }
    return first_hit_thoroughly(grid, index, origin.x, origin.y, origin.z, length, hit);
}

WIDE_APART bool down_first(const Grid *grid, float x, float y, float z, float length,
                           HeelDownHit *hit, const Terrains *terrains) {
    (void)terrains;
    HeelVec3 origin = {x, y, z};
    uint32_t index = cells_find(&grid->cells, x, y);
    Wide heights;
    bool sure = heights_below(&grid->blocks[index], origin, &heights);
    return first_hit_among(grid, index, heights, sure, origin, length, hit);
}

// Replaces the triangles' hit, or their miss, by any heightfield's that comes before it.
WIDE_INLINE bool add_terrain_hit(const Terrains *terrains, HeelVec3 origin, float length,
                                 HeelDownHit *hit) {
    HeelDownHit best = *hit;
    for (uint32_t i = 0; i < terrains->count; i++) {
        HeelDownHit ground;
        if (terrain_down_hit(&terrains->items[i], origin, length, &ground) &&
            (best.object == HEEL_NO_OBJECT || ground.z > best.z ||
             (ground.z == best.z && ground.object < best.object))) {
            best = ground;
        }
    }
    *hit = best;
    return best.object != HEEL_NO_OBJECT;
}

static bool down_first_with_terrains(const Grid *grid, float x, float y, float z, float length,
                                     HeelDownHit *hit, const Terrains *terrains) {
    HeelVec3 origin = {x, y, z};
    uint32_t index = cells_find(&grid->cells, origin.x, origin.y);
    if (index == GRID_EMPTY_BLOCK) {
        *hit = NO_DOWN_HIT;
    } else {
        down_first(grid, x, y, z, length, hit, terrains);
    }
    return add_terrain_hit(terrains, origin, length, hit);
}

// Each stage is done for all the rays before the next. Their blocks then arrive from memory
// together, and the processor can overlap short chains of arithmetic where it cannot long ones.
WIDE_INLINE void down_stride(const Grid *grid, const HeelVec3 *origins, size_t count, float length,
                             HeelDownHit *hits) {
    uint32_t blocks[DOWN_BATCH_STRIDE];
    Lanes heights[DOWN_BATCH_STRIDE];
    bool sure[DOWN_BATCH_STRIDE];
    for (size_t i = 0; i < count; i++) {
        blocks[i] = cells_find(&grid->cells, origins[i].x, origins[i].y);
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t offset = 0; offset < sizeof(DownBlock); offset += CACHE_LINE) {
            WIDE_PREFETCH((const uint8_t *)&grid->blocks[blocks[i]] + offset);
        }
    }
    for (size_t i = 0; i < count; i++) {
        Wide below;
        sure[i] = heights_below(&grid->blocks[blocks[i]], origins[i], &below);
        wide_store(&heights[i], below);
    }
    for (size_t i = 0; i < count; i++) {
        first_hit_among(grid, blocks[i], wide_load(&heights[i]), sure[i], origins[i], length,
                        &hits[i]);
    }
}

static void down_batch(const Grid *grid, const HeelVec3 *origins, uint32_t count, float length,
                       HeelDownHit *hits, const Terrains *terrains) {
    for (size_t first = 0; first < count; first += DOWN_BATCH_STRIDE) {
        size_t size = count - first < DOWN_BATCH_STRIDE ? count - first : DOWN_BATCH_STRIDE;
        down_stride(grid, origins + first, size, length, hits + first);
    }
    for (size_t i = 0; terrains->count > 0 && i < count; i++) {
        add_terrain_hit(terrains, origins[i], length, &hits[i]);
    }
}

// The greatest DOWN_PASS_SIZE keys under `ceiling`.
WIDE_INLINE uint32_t gather_keys(const Grid *grid, HeelVec3 origin, float bottom, DownKey ceiling,
                                 DownKey *keys) {
    Wide3 start = wide3_splat(origin);
    uint32_t index = cells_find(&grid->cells, origin.x, origin.y);
    uint32_t count = 0;
    do {
        const DownBlock *block = &grid->blocks[index];
        Wide z = down_block_heights(block, start.x, start.y);
        Lanes heights;
        wide_store(&heights, z);
        for (uint32_t met = wide_bits(wide_between(wide_splat(bottom), z, start.z)); met;
             met &= met - 1) {
            uint32_t lane = lowest_lane(met);
            DownKey key = down_key(heights.at[lane], block->ranks[lane]);
            if (key < ceiling) {
                count = insert_key(keys, count, key);
            }
        }
    } while (grid->rests[index++] >= bottom);
    return count;
}

WIDE_INLINE bool is_new_hit(HeelDownHit hit, HeelHitMode mode, const HeelDownHit *kept,
                            uint32_t count) {
    if (mode == HEEL_HITS_PER_SURFACE) {
        return count == 0 || kept[count - 1].z - hit.z > SAME_SURFACE;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (kept[i].object == hit.object) {
            return false;
        }
    }
    return true;
}

// A query cannot allocate, so a ray with more hits than one pass holds takes several.
WIDE_APART uint32_t all_hits_thoroughly(const Grid *grid, HeelVec3 origin, float length,
                                        HeelHitMode mode, HeelDownHit *hits, uint32_t capacity,
                                        const Terrains *terrains) {
    float bottom = ray_bottom(origin.z, length);
    DownKey ceiling = UINT64_MAX;
    uint32_t kept = 0;
    for (;;) {
        DownKey keys[DOWN_PASS_SIZE + 1];
        uint32_t count = gather_keys(grid, origin, bottom, ceiling, keys);
        for (uint32_t i = 0; i < terrains->count; i++) {
            HeelDownHit ground;
            if (terrain_down_hit(&terrains->items[i], origin, length, &ground)) {
                DownKey key = down_key(ground.z, down_rank(ground.object, ground.kind));
                count = key < ceiling ? insert_key(keys, count, key) : count;
            }
        }
        for (uint32_t i = 0; i < count && kept < capacity; i++) {
            HeelDownHit hit = down_key_hit(keys[i]);
            if (is_new_hit(hit, mode, hits, kept)) {
                hits[kept++] = hit;
            }
        }
        if (count < DOWN_PASS_SIZE || kept == capacity) {
            return kept;
        }
        ceiling = keys[DOWN_PASS_SIZE - 1];
    }
}

// Keeps `hits` highest first. False if it is on one surface with another, which takes more care.
WIDE_INLINE bool insert_surface(HeelDownHit *hits, size_t count, float z, uint32_t rank) {
    size_t place = count;
    for (; place > 0 && !(hits[place - 1].z - z > SAME_SURFACE); place--) {
        if (!(z - hits[place - 1].z > SAME_SURFACE)) {
            return false;
        }
        hits[place] = hits[place - 1];
    }
    hits[place] = down_rank_hit(z, rank);
    return true;
}

static uint32_t down_all(const Grid *grid, HeelVec3 origin, float length, HeelHitMode mode,
                         HeelDownHit *hits, uint32_t capacity, const Terrains *terrains) {
    if (mode != HEEL_HITS_PER_SURFACE || terrains->count > 0 || !(length >= 0)) {
        return all_hits_thoroughly(grid, origin, length, mode, hits, capacity, terrains);
    }
    Wide3 start = wide3_splat(origin);
    float bottom = origin.z - length;
    size_t index = cells_find(&grid->cells, origin.x, origin.y);
    size_t count = 0;
    do {
        const DownBlock *block = &grid->blocks[index];
        Crossing crossing = down_block_cross(block, start.x, start.y);
        uint32_t met = wide_bits(wide_and(wide_less(wide_zero(), crossing.least),
                                          wide_between(wide_splat(bottom), crossing.z, start.z)));
        if (crossing_on_edges(&crossing) || count + WIDE_LANES > capacity) {
            return all_hits_thoroughly(grid, origin, length, mode, hits, capacity, terrains);
        }
        Lanes heights;
        wide_store(&heights, crossing.z);
        for (; met; met &= met - 1) {
            size_t lane = lowest_lane(met);
            if (!insert_surface(hits, count++, heights.at[lane], block->ranks[lane])) {
                return all_hits_thoroughly(grid, origin, length, mode, hits, capacity, terrains);
            }
        }
    } while (grid->rests[index++] > bottom);
    return (uint32_t)count;
}

#endif
