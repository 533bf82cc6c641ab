// Says how recordings sit on a level, and what to change.
#ifndef HEEL_REPORT_ALIGNMENT_H
#define HEEL_REPORT_ALIGNMENT_H

#include "batch/alignment.h"
#include "report/json.h"

void alignment_print(FILE *out, const Scenario *scenario, const Alignment *alignment);
cJSON *alignment_json(const Scenario *scenario, const Alignment *alignment);

// Gives a notice if those of the corpus's recordings that are in memory sit poorly.
void notice_if_misaligned(const Corpus *corpus, const HeelWorld *world);

// "--space unity --origin centre", and --level-space if that differs.
void fit_add_options(Text *text, const Scenario *scenario, const Fit *fit);

#endif
