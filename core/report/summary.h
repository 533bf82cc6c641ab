// Results for a terminal: tables with a column for each behaviour.
#ifndef HEEL_REPORT_SUMMARY_H
#define HEEL_REPORT_SUMMARY_H

#include "report/terminal.h"

// Rows for `count` results of one type, in a table of count + 1 columns.
void summary_add_metric_rows(Table *table, const Result *results, size_t count);
// Leaves out the kinds of work that none of them does.
void summary_add_work_rows(Table *table, const Result *results, size_t count, const char *per);

void summary_print(FILE *out, const Results *results);

#endif
