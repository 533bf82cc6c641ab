// What heel inspect shows. Positions are in heel's space.
#ifndef HEEL_REPORT_INSPECTION_H
#define HEEL_REPORT_INSPECTION_H

#include "batch/inspection.h"
#include "report/json.h"

void inspection_print(FILE *out, const Scenario *scenario, const Inspection *inspection);

// The level's or the recordings' own object, or if there are both, one that holds them.
cJSON *inspection_json(const Scenario *scenario, const Inspection *inspection);

#endif
