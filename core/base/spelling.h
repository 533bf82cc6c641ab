// Finds the known name that a misspelt one was meant to be.
#ifndef HEEL_BASE_SPELLING_H
#define HEEL_BASE_SPELLING_H

#include "heel/base.h"

// Start with {.given = name}, offer each known name, then read `nearest`.
typedef struct HeelSuggestion {
    const char *given;
    const char *nearest;
    uint32_t distance;
} HeelSuggestion;

void heel_suggestion_offer(HeelSuggestion *suggestion, const char *known);

#endif
