#include "world/footprint.h"

#include "world/grid.h"

static Footprint footprint_of(const WorldTriangle *triangle, double doubled_area) {
    Footprint footprint = {.area = (float)(doubled_area / 2), .triangle = triangle->index};
    float z[3];
    for (int i = 0; i < 3; i++) {
        footprint.x[i] = triangle->corners[i].x;
        footprint.y[i] = triangle->corners[i].y;
        z[i] = triangle->corners[i].z;
    }
    float high = greatest_of_3(z);
    footprint.top = high + (fabsf(high) + (high - least_of_3(z)) + 1) * 0x1p-19f;
    return footprint;
}

static uint32_t depth_digit(const Footprint *footprint, int shift) {
    return (uint8_t)(~down_key(footprint->top, 0) >> shift);
}

// A radix sort. Its four passes leave the result in `items`.
static void sort_highest_first(Footprint *items, Footprint *spare, uint32_t count) {
    for (int shift = 32; shift < 64; shift += 8) {
        uint32_t starts[UINT8_MAX + 2] = {0};
        for (uint32_t i = 0; i < count; i++) {
            starts[depth_digit(&items[i], shift) + 1]++;
        }
        for (int digit = 0; digit < UINT8_MAX; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (uint32_t i = 0; i < count; i++) {
            spare[starts[depth_digit(&items[i], shift)]++] = items[i];
        }
        Footprint *sorted = spare;
        spare = items;
        items = sorted;
    }
}

static void add_footprint(Footprints *all, Footprint footprint) {
    if (all->count == 0) {
        all->low = all->high = vec3(footprint.x[0], footprint.y[0], 0);
    }
    all->low.x = min_float(all->low.x, least_of_3(footprint.x));
    all->low.y = min_float(all->low.y, least_of_3(footprint.y));
    all->high.x = max_float(all->high.x, greatest_of_3(footprint.x));
    all->high.y = max_float(all->high.y, greatest_of_3(footprint.y));
    all->items[all->count++] = footprint;
}

bool heel_footprints_collect(Footprints *footprints, const HeelWorldDef *def,
                             const HeelAllocator *allocator) {
    *footprints =
        (Footprints){.items = heel_allocate(allocator, def->triangle_count, sizeof(Footprint))};
    if (!footprints->items) {
        return false;
    }
    for (uint32_t i = 0; i < def->triangle_count; i++) {
        WorldTriangle triangle = world_triangle(def, i);
        double area = triangle_floor_area(&triangle);
        if (area > 0) {
            add_footprint(footprints, footprint_of(&triangle, area));
        }
    }
    Footprint *spare = heel_allocate(allocator, footprints->count, sizeof *spare);
    if (!spare) {
        return false;
    }
    sort_highest_first(footprints->items, spare, footprints->count);
    heel_release(allocator, spare);
    return true;
}

typedef struct Span {
    uint32_t first, end;
} Span;

// The cells along one axis that the offsets `low` to `high` come within the margin of.
static Span cells_between(const Tiling *tiling, double low, double high, uint32_t count) {
    double first = (low - tiling->margin) / tiling->cell_size;
    double last = (high + tiling->margin) / tiling->cell_size;
    if (last < 0 || first >= count) {
        return (Span){0, 0};
    }
    return (Span){first > 0 ? (uint32_t)first : 0, last < count ? (uint32_t)last + 1 : count};
}

// Each edge that is not level bounds the footprint on one side, least tightly at one end of a row.
static Span columns_in_row(const Tiling *tiling, const Footprint *footprint, uint32_t row) {
    double bottom = tiling->y + row * tiling->cell_size - tiling->margin;
    double top = bottom + tiling->cell_size + 2 * tiling->margin;
    double left = (double)least_of_3(footprint->x);
    double right = (double)greatest_of_3(footprint->x);
    for (int i = 0; i < 3; i++) {
        double x = (double)footprint->x[i];
        double y = (double)footprint->y[i];
        double dx = (double)footprint->x[(i + 1) % 3] - x;
        double dy = (double)footprint->y[(i + 1) % 3] - y;
        if (dy == 0) {
            continue;
        }
        double bound = x + dx / dy * ((dx > 0 ? top : bottom) - y);
        if (dy > 0 && bound < right) {
            right = bound;
        } else if (dy < 0 && bound > left) {
            left = bound;
        }
    }
    return cells_between(tiling, left - tiling->x, right - tiling->x, tiling->columns);
}

// Advances `cursors` in each cell of a footprint, and writes `member` there if there are `members`.
static void scatter(const Tiling *tiling, const Footprint *footprint, uint32_t member,
                    uint32_t *cursors, uint32_t *members) {
    Span rows = cells_between(tiling, (double)least_of_3(footprint->y) - tiling->y,
                              (double)greatest_of_3(footprint->y) - tiling->y, tiling->rows);
    for (uint32_t row = rows.first; row < rows.end; row++) {
        Span columns = columns_in_row(tiling, footprint, row);
        for (uint32_t column = columns.first; column < columns.end; column++) {
            uint32_t place = cursors[row * tiling->columns + column]++;
            if (members) {
                members[place] = member;
            }
        }
    }
}

bool heel_bins_fill(Bins *bins, const Tiling *tiling, const Footprint *footprints,
                    const uint32_t *members, uint32_t count, const HeelAllocator *allocator) {
    uint32_t cells = tiling->columns * tiling->rows;
    *bins = (Bins){heel_allocate(allocator, (size_t)cells + 2, sizeof(uint32_t)), NULL};
    if (!bins->starts) {
        return false;
    }
    // Counting two places up leaves each cell's cursor one place up, where it ends as the next
    // start.
    for (uint32_t i = 0; i < count; i++) {
        scatter(tiling, &footprints[members ? members[i] : i], 0, bins->starts + 2, NULL);
    }
    uint64_t total = 0;
    for (uint32_t cell = 0; cell < cells; cell++) {
        total += bins->starts[cell + 2];
        bins->starts[cell + 2] = (uint32_t)total;
    }
    bins->members =
        total > INT32_MAX ? NULL : heel_allocate(allocator, (size_t)total, sizeof(uint32_t));
    if (!bins->members) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t member = members ? members[i] : i;
        scatter(tiling, &footprints[member], member, bins->starts + 1, bins->members);
    }
    return true;
}

void heel_bins_release(Bins *bins, const HeelAllocator *allocator) {
    heel_release(allocator, bins->starts);
    heel_release(allocator, bins->members);
}
