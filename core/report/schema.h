// The JSON Schema (draft 7) of a scenario, made from the tables that the reader uses.
#ifndef HEEL_REPORT_SCHEMA_H
#define HEEL_REPORT_SCHEMA_H

#include "report/json.h"

cJSON *scenario_schema(const HeelRegistry *registry);

#endif
