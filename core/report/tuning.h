// A tuning, for a terminal and for JSON.
#ifndef HEEL_REPORT_TUNING_H
#define HEEL_REPORT_TUNING_H

#include "batch/grid.h"
#include "batch/tuning.h"
#include "report/json.h"

void tuning_print(FILE *out, const Tuning *tuning, const Grid *grid, bool priced);

// Adds the trials' keys to the members of "results" from `*result` on, and moves it past them.
void tuning_add_to_json(cJSON **result, const Tuning *tuning, const Grid *grid, bool priced);

#endif
