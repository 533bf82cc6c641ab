// Comparisons of projection methods, for a terminal and for JSON.
#ifndef HEEL_REPORT_COMPARISON_H
#define HEEL_REPORT_COMPARISON_H

#include "batch/comparison.h"
#include "report/json.h"

// Some sentences on what was picked and what ruled out the others. To be freed.
char *comparison_reason(const Comparison *comparison, const Prices *prices);

void comparisons_print(FILE *out, const Comparisons *comparisons, const Results *results,
                       const CompareOptions *options);

// Adds "comparisons" to json_of_results' document, and the costs to each result.
void comparisons_add_to_json(cJSON *document, const Comparisons *comparisons,
                             const Results *results, const CompareOptions *options);

#endif
