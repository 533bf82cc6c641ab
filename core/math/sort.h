// Sorting for the bit-exact path, where qsort's order of equal items differs between platforms.
#ifndef HEEL_MATH_SORT_H
#define HEEL_MATH_SORT_H

#include <stdint.h>

// Ascending. A Shell sort: no memory, and quick for a handful of values as for thousands.
static inline void sort_floats(float *values, uint32_t count) {
    uint32_t gap = 1;
    while (gap < count / 3) {
        gap = 3 * gap + 1;
    }
    for (; gap > 0; gap /= 3) {
        for (uint32_t i = gap; i < count; i++) {
            float value = values[i];
            uint32_t slot = i;
            for (; slot >= gap && values[slot - gap] > value; slot -= gap) {
                values[slot] = values[slot - gap];
            }
            values[slot] = value;
        }
    }
}

#endif
