#include "base/spelling.h"

enum { LONGEST_NAME = 64 };

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return ((uint8_t)a | 0x20U) == ((uint8_t)b | 0x20U);
}

// Levenshtein distance, ignoring case, over the first LONGEST_NAME bytes.
static uint32_t edit_distance(const char *a, const char *b) {
    uint32_t row[LONGEST_NAME + 1] = {0};
    uint32_t length = 0;
    while (length < LONGEST_NAME && b[length] != '\0') {
        length++;
        row[length] = length;
    }
    for (uint32_t i = 0; i < LONGEST_NAME && a[i] != '\0'; i++) {
        uint32_t diagonal = row[0]++;
        for (uint32_t j = 1; j <= length; j++) {
            uint32_t replace = diagonal + (same_letter(a[i], b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = smaller(replace, smaller(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

// Two letters or fewer abbreviate too many names to mean any of them.
static bool abbreviates(const char *given, const char *known) {
    uint32_t length = 0;
    while (given[length] != '\0' && known[length] != '\0' &&
           same_letter(given[length], known[length])) {
        length++;
    }
    return length > 2 && given[length] == '\0';
}

void heel_suggestion_offer(HeelSuggestion *suggestion, const char *known) {
    uint32_t distance = edit_distance(suggestion->given, known);
    if (abbreviates(suggestion->given, known)) {
        distance = smaller(distance, 2);
    }
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = known;
        suggestion->distance = distance;
    }
}
