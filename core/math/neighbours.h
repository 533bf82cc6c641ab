// A hashed grid in plan that finds the items near a point in constant time. Its owner gives it
// memory and keeps the positions.
#ifndef HEEL_MATH_NEIGHBOURS_H
#define HEEL_MATH_NEIGHBOURS_H

#include "math/vec3.h"

#include <string.h>

#define NO_NEIGHBOUR UINT32_MAX

typedef struct NeighbourGrid {
    uint32_t *heads; // The first item of each bucket.
    uint32_t *next;  // The item after each item.
    uint32_t mask;
    double cells_per_length;
} NeighbourGrid;

typedef struct NeighbourSearch {
    const NeighbourGrid *grid;
    uint32_t buckets[4];
    uint32_t buckets_opened, item;
} NeighbourSearch;

static inline uint32_t neighbours_bucket_count(uint32_t capacity) {
    uint32_t count = 8;
    while (count / 2 < capacity && count < UINT32_C(1) << 30) {
        count *= 2;
    }
    return count;
}

// How many words a grid for items 0 to `capacity` - 1 needs.
static inline size_t neighbours_words(uint32_t capacity) {
    return (size_t)neighbours_bucket_count(capacity) + capacity;
}

// An empty grid. A cell is a little over two reaches wide, so four cells cover a search.
static inline NeighbourGrid neighbours_empty(uint32_t *words, uint32_t capacity, float reach) {
    uint32_t buckets = neighbours_bucket_count(capacity);
    memset(words, 0xff, buckets * sizeof *words);
    return (NeighbourGrid){words, words + buckets, buckets - 1,
                           1 / (2.02 * (double)max_float(reach, 1))};
}

// In half cells. The shift makes every coordinate positive, so that the cast rounds down.
static inline uint32_t neighbours_half_cell(const NeighbourGrid *grid, float coordinate) {
    return (uint32_t)(int64_t)(2 * (double)coordinate * grid->cells_per_length + 1073741824.0);
}

// The factor is 5 modulo 8, which keeps the four cells of any square in different buckets.
static inline uint32_t neighbours_bucket(const NeighbourGrid *grid, uint32_t column, uint32_t row) {
    return (uint32_t)((column + row * UINT64_C(0x9e3779b5)) & grid->mask);
}

static inline uint32_t *neighbours_head(const NeighbourGrid *grid, HeelVec3 position) {
    return &grid->heads[neighbours_bucket(grid, neighbours_half_cell(grid, position.x) / 2,
                                          neighbours_half_cell(grid, position.y) / 2)];
}

static inline void neighbours_add(NeighbourGrid *grid, uint32_t item, HeelVec3 position) {
    uint32_t *head = neighbours_head(grid, position);
    grid->next[item] = *head;
    *head = item;
}

// `position` is the one with which it was added.
static inline void neighbours_remove(NeighbourGrid *grid, uint32_t item, HeelVec3 position) {
    uint32_t *link = neighbours_head(grid, position);
    while (*link != item) {
        link = &grid->next[*link];
    }
    *link = grid->next[item];
}

// Meets every item within reach in plan once, and some further ones. The point's own cell is first.
static inline NeighbourSearch neighbours_near(const NeighbourGrid *grid, HeelVec3 point) {
    uint32_t x = neighbours_half_cell(grid, point.x);
    uint32_t y = neighbours_half_cell(grid, point.y);
    uint32_t other_column = x % 2 ? x / 2 + 1 : x / 2 - 1;
    uint32_t other_row = y % 2 ? y / 2 + 1 : y / 2 - 1;
    return (NeighbourSearch){.grid = grid,
                             .buckets = {neighbours_bucket(grid, x / 2, y / 2),
                                         neighbours_bucket(grid, other_column, y / 2),
                                         neighbours_bucket(grid, x / 2, other_row),
                                         neighbours_bucket(grid, other_column, other_row)},
                             .item = NO_NEIGHBOUR};
}

static inline bool neighbours_next(NeighbourSearch *search, uint32_t *item) {
    while (search->item == NO_NEIGHBOUR) {
        if (search->buckets_opened == 4) {
            return false;
        }
        search->item = search->grid->heads[search->buckets[search->buckets_opened++]];
    }
    *item = search->item;
    search->item = search->grid->next[*item];
    return true;
}

#endif
