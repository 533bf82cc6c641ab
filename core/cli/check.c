#include "cli/judgement.h"
#include "platform/files.h"
#include "report/verdict.h"

// Whole folders stand for every scenario there is; a file says nothing about the others.
static bool names_only_folders(const Arguments *arguments) {
    for (size_t i = 0; i < arguments->count; i++) {
        const Argument *argument = &arguments->items[i];
        if (argument->option == &option_level ||
            (!argument->option && !path_is_folder(argument->value))) {
            return false;
        }
    }
    return true;
}

static ExitStatus report(Judgement *judgement, Error *error) {
    const Verdicts *verdicts = &judgement->verdicts;
    const Strings *extras = &judgement->extra_goldens;
    verdicts_add_to_json(judgement->replay.document, verdicts, extras);
    if (!replay_write_reports(&judgement->replay, error)) {
        return error->status;
    }
    verdicts_print(judgement->replay.text, verdicts, extras, (size_t)judgement->most_cases);
    return verdicts_failed(verdicts) + extras->count == 0 ? EXIT_PASSED : EXIT_GATE_FAILED;
}

static ExitStatus check(const Arguments *arguments, Error *error) {
    Judgement judgement;
    bool ok = judgement_open(arguments, &judgement, error) &&
              judgement_run(&judgement, replay_behaviours, names_only_folders(arguments), error);
    ExitStatus status = ok ? report(&judgement, error) : error->status;
    judgement_close(&judgement);
    return status;
}

const Command check_command = {
    .name = "check",
    .summary = "Gate a replay on its goldens and limits.",
    .operands = SCENARIO_OPERANDS,
    .description = "Replays the scenarios and holds each behaviour to its golden file and its "
                   "limits. It names the cases that changed and says whether an input (level, "
                   "navmesh, settings or recording) or the behaviour did. A missing, extra or "
                   "unreadable golden fails too. The status is 1 if the gate fails.",
    .options = (const Option *const[]){JUDGEMENT_OPTIONS, NULL},
    .examples =
        (const char *const[]){
            "heel check",
            "heel check ai/scenarios --golden ai/golden --json verdict.json",
            "heel check --filter 'town/pack/*' --show 100",
            NULL,
        },
    .run = check,
};
