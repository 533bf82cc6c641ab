// Allocation for libheel, through the caller's allocator.
#ifndef HEEL_BASE_MEMORY_H
#define HEEL_BASE_MEMORY_H

#include "heel/base.h"

// A copy to keep, with NULL replaced by the C library's allocator.
HeelAllocator heel_allocator_or_default(const HeelAllocator *allocator);

// Zeroed and aligned to 64 bytes. NULL only on failure, even for a count of 0.
void *heel_allocate(const HeelAllocator *allocator, size_t count, size_t size);

// Accepts NULL.
void heel_release(const HeelAllocator *allocator, void *memory);

// Lays a caller's struct, which starts with its size, over `full`, which holds the defaults.
// That is what lets a program built against an older header keep working.
bool heel_copy_sized(void *full, size_t full_size, const void *given);

#endif
