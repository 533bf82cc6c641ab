#include "world/buffer.h"

#include <string.h>

void *heel_buffer_extend(Buffer *buffer, const HeelAllocator *allocator, uint32_t count,
                         size_t size) {
    uint64_t needed = (uint64_t)buffer->count + count;
    if (needed > INT32_MAX) {
        return NULL;
    }
    if (!buffer->items || needed > buffer->capacity) {
        uint32_t capacity = (uint32_t)(needed + buffer->capacity / 2);
        void *items = heel_allocate(allocator, capacity, size);
        if (!items) {
            return NULL;
        }
        if (buffer->items) {
            memcpy(items, buffer->items, buffer->count * size);
        }
        heel_release(allocator, buffer->items);
        buffer->items = items;
        buffer->capacity = capacity;
    }
    void *first = (uint8_t *)buffer->items + buffer->count * size;
    buffer->count += count;
    return first;
}
