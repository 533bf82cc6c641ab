// Keeps a report from replacing an input, as it would after `heel run --json scenarios/town.json`.
#ifndef HEEL_CLI_OVERWRITE_H
#define HEEL_CLI_OVERWRITE_H

#include "cli/command.h"
#include "io/scenario.h"

// Refuses a report option whose file is a level, or is read by one of the scenarios.
bool refuse_overwrites(const Arguments *arguments, const Scenario *scenarios, size_t count,
                       Error *error);

#endif
