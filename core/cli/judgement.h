// What check and accept share: a replay held against the golden folder.
#ifndef HEEL_CLI_JUDGEMENT_H
#define HEEL_CLI_JUDGEMENT_H

#include "batch/spots.h"
#include "cli/options.h"
#include "cli/replay.h"

extern const Option option_show;

#define JUDGEMENT_OPTIONS &option_golden, &option_show, REPLAY_OPTIONS, REPORT_OPTIONS

typedef struct Judgement {
    Replay replay;
    const char *folder;
    uint64_t most_cases; // To name for each behaviour.
    Verdicts verdicts;
    Strings extra_goldens;
    Spots spots; // A step may add to these: its context is the judgement.
    Ranking ranking;
} Judgement;

// Call judgement_close whatever it returns.
bool judgement_open(const Arguments *arguments, Judgement *judgement, Error *error);

// With `all_scenarios`, the goldens of any scenario that was not named are extra.
bool judgement_run(Judgement *judgement, ScenarioStep *step, bool all_scenarios, Error *error);

void judgement_close(Judgement *judgement);

#endif
