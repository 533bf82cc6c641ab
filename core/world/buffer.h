// An array that grows while a world is built.
#ifndef HEEL_WORLD_BUFFER_H
#define HEEL_WORLD_BUFFER_H

#include "base/memory.h"

typedef struct Buffer {
    void *items;
    uint32_t count;
    uint32_t capacity;
} Buffer;

// Adds `count` items, zero unless used before, and returns the first; earlier pointers go stale.
// NULL without memory, and the buffer is then as it was. A count never reaches 2^31.
void *heel_buffer_extend(Buffer *buffer, const HeelAllocator *allocator, uint32_t count,
                         size_t size);

// Gives back the room that it has to spare. False without memory.
bool heel_buffer_trim(Buffer *buffer, const HeelAllocator *allocator, size_t size);

#endif
