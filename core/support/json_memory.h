#ifndef HEEL_SUPPORT_JSON_MEMORY_H
#define HEEL_SUPPORT_JSON_MEMORY_H

#include "support/alloc.h"

#include <cjson/cJSON.h>
#include <stdlib.h>

static inline void *allocate_for_json(size_t size) {
    return allocate(size, 1);
}

// Call it before using cJSON. Left to itself, cJSON drops a key that it cannot allocate, and takes
// running out of memory for bad syntax.
static inline void json_use_our_memory(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_json, free});
}

#endif
