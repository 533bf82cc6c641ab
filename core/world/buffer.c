#include "world/buffer.h"

#include <string.h>

static bool move_items(Buffer *buffer, const HeelAllocator *allocator, uint32_t capacity,
                       size_t size) {
    void *items = heel_allocate(allocator, capacity, size);
    if (!items) {
        return false;
    }
    if (buffer->items) {
        memcpy(items, buffer->items, buffer->count * size);
    }
    heel_release(allocator, buffer->items);
    buffer->items = items;
    buffer->capacity = capacity;
    return true;
}

void *heel_buffer_extend(Buffer *buffer, const HeelAllocator *allocator, uint32_t count,
                         size_t size) {
    uint64_t needed = (uint64_t)buffer->count + count;
    if (needed > INT32_MAX) {
        return NULL;
    }
    if ((!buffer->items || needed > buffer->capacity) &&
        !move_items(buffer, allocator, (uint32_t)(needed + buffer->capacity / 2), size)) {
        return NULL;
    }
    void *first = (uint8_t *)buffer->items + buffer->count * size;
    buffer->count += count;
    return first;
}

bool heel_buffer_trim(Buffer *buffer, const HeelAllocator *allocator, size_t size) {
    return buffer->count == buffer->capacity || move_items(buffer, allocator, buffer->count, size);
}
