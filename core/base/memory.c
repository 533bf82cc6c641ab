#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };

// MSVC has no aligned_alloc, so the distance back to malloc's block is kept just before ours.
static void *default_allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    uint8_t *block = malloc(size + alignment);
    if (!block) {
        return NULL;
    }
    size_t padding = alignment - ((uintptr_t)block & (alignment - 1));
    block[padding - 1] = (uint8_t)padding;
    return block + padding;
}

static void default_release(void *context, void *memory) {
    (void)context;
    uint8_t *aligned = memory;
    free(aligned - aligned[-1]);
}

HeelAllocator heel_allocator_or_default(const HeelAllocator *allocator) {
    return allocator ? *allocator : (HeelAllocator){default_allocate, default_release, NULL};
}

void *heel_allocate(const HeelAllocator *allocator, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    size_t bytes = count * size > 0 ? count * size : 1;
    void *memory = allocator->allocate(allocator->context, bytes, ALIGNMENT);
    return memory ? memset(memory, 0, bytes) : NULL;
}

void heel_release(const HeelAllocator *allocator, void *memory) {
    if (memory) {
        allocator->release(allocator->context, memory);
    }
}

bool heel_copy_sized(void *full, size_t full_size, const void *given) {
    uint32_t size = 0;
    if (given) {
        memcpy(&size, given, sizeof size);
    }
    if (size <= sizeof size) {
        return false;
    }
    size_t shared = size < full_size ? size : full_size;
    memcpy((uint8_t *)full + sizeof size, (const uint8_t *)given + sizeof size,
           shared - sizeof size);
    return true;
}
