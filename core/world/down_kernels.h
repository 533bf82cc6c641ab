// Down-rays on the grid, compiled once for each back end.
#ifndef HEEL_WORLD_DOWN_KERNELS_H
#define HEEL_WORLD_DOWN_KERNELS_H

#include "math/vec3.h"
#include "world/down_block.h"
#include "world/terrain.h"

enum { DOWN_BATCH_STRIDE = 16, DOWN_PASS_SIZE = 32, CACHE_LINE = 64 };

static const float SAME_SURFACE = 0.1f;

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

WIDE_INLINE bool first_hit_from(const DownBlock *block, HeelVec3 origin, float length,
                                HeelDownHit *hit) {
    Wide3 start = wide3_splat(origin);
    DownKey best = down_key(ray_bottom(origin, length), 0);
    do {
        Wide z = down_block_heights(block, start.x, start.y);
        z = wide_select(wide_less_equal(z, start.z), z, wide_splat(-INFINITY));
        Wide highest = wide_highest(z);
        DownKey key = down_key(wide_first(highest), best_rank(block, z, highest));
        best = key > best ? key : best;
    } while (block++->rest > best);

    bool found = (uint32_t)best != 0;
    *hit = found ? down_key_hit(best) : (HeelDownHit){0, HEEL_NO_OBJECT, HEEL_SOLID};
    return found;
}

static bool down_first(const Grid *grid, HeelVec3 origin, float length, HeelDownHit *hit) {
    return first_hit_from(grid_find(grid, origin.x, origin.y), origin, length, hit);
}

// Finding several cells before reading any lets their blocks arrive from memory together.
static void down_batch(const Grid *grid, const HeelVec3 *origins, uint32_t count, float length,
                       HeelDownHit *hits) {
    for (size_t first = 0; first < count; first += DOWN_BATCH_STRIDE) {
        size_t size = count - first < DOWN_BATCH_STRIDE ? count - first : DOWN_BATCH_STRIDE;
        const DownBlock *blocks[DOWN_BATCH_STRIDE];
        for (size_t i = 0; i < size; i++) {
            blocks[i] = grid_find(grid, origins[first + i].x, origins[first + i].y);
            for (size_t offset = 0; offset < sizeof(DownBlock); offset += CACHE_LINE) {
                WIDE_PREFETCH((const uint8_t *)blocks[i] + offset);
            }
        }
        for (size_t i = 0; i < size; i++) {
            first_hit_from(blocks[i], origins[first + i], length, &hits[first + i]);
        }
    }
}

// Keeps `keys` descending. It has one place more than a pass holds, for the key that drops out.
WIDE_INLINE uint32_t insert_key(DownKey *keys, uint32_t count, DownKey key) {
    uint32_t place = count;
    for (; place > 0 && keys[place - 1] < key; place--) {
        keys[place] = keys[place - 1];
    }
    keys[place] = key;
    return count + (count < DOWN_PASS_SIZE);
}

// The greatest DOWN_PASS_SIZE keys under `ceiling`.
WIDE_INLINE uint32_t gather_keys(const DownBlock *block, HeelVec3 origin, float bottom,
                                 DownKey ceiling, DownKey *keys) {
    Wide3 start = wide3_splat(origin);
    DownKey end = down_key(bottom, 0);
    uint32_t count = 0;
    do {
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
    } while (block++->rest > end);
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
static uint32_t down_all(const Grid *grid, const Terrains *terrains, HeelVec3 origin, float length,
                         HeelHitMode mode, HeelDownHit *hits, uint32_t capacity) {
    const DownBlock *block = grid_find(grid, origin.x, origin.y);
    float bottom = ray_bottom(origin, length);
    DownKey ceiling = UINT64_MAX;
    uint32_t kept = 0;
    for (;;) {
        DownKey keys[DOWN_PASS_SIZE + 1];
        uint32_t count = gather_keys(block, origin, bottom, ceiling, keys);
        for (uint32_t i = 0; i < terrains->count; i++) {
            DownKey key = terrain_down_key(&terrains->items[i], origin, bottom);
            count = key != 0 && key < ceiling ? insert_key(keys, count, key) : count;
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

#endif
