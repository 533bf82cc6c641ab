// The gate's verdicts, for a terminal and for JSON.
#ifndef HEEL_REPORT_VERDICT_H
#define HEEL_REPORT_VERDICT_H

#include "batch/verdict.h"
#include "report/json.h"

// The causes of a change, in the order of the INPUT_ bits, and then the behaviour itself.
enum { CAUSE_COUNT = 5 };
// NULL if cause number `index` has no part in a change with these INPUT_ bits.
const char *cause_name(uint32_t inputs, uint32_t index);

// Indented lines that say what differs from the golden, naming at most `most_cases` cases.
void verdict_print_differences(FILE *out, const Verdict *verdict, size_t most_cases);
void verdict_print_limits(FILE *out, const Verdict *verdict);

void verdicts_print(FILE *out, const Verdicts *verdicts, const Strings *extra_goldens,
                    size_t most_cases);

// Adds "passed" and "extra_goldens" to json_of_results' document, and "verdict" to each result.
void verdicts_add_to_json(cJSON *document, const Verdicts *verdicts, const Strings *extra_goldens);

#endif
