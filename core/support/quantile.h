#ifndef HEEL_SUPPORT_QUANTILE_H
#define HEEL_SUPPORT_QUANTILE_H

#include <stddef.h>

// Sorts the values, and returns the one that lies `share` of the way along, rounding down; 0 if
// there are none.
double quantile(double *values, size_t count, double share);

#endif
