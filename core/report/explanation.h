// One tick's explanation, for a terminal and for JSON.
#ifndef HEEL_REPORT_EXPLANATION_H
#define HEEL_REPORT_EXPLANATION_H

#include "batch/explanation.h"
#include "report/terminal.h"

#include <cjson/cJSON.h>

// As in a trace: "parent", or a number that does not count the parent.
Figure explained_agent_name(const Explanation *explanation, size_t index);

void explanation_print(FILE *out, const Explanation *explanation);

// Adds "explanation" to the document.
void explanation_add_to_json(cJSON *document, const Explanation *explanation);

#endif
