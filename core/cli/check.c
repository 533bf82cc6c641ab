#include "batch/repeat.h"
#include "cli/judgement.h"
#include "platform/files.h"
#include "report/verdict.h"

static const Option option_repeat = {"repeat", OPTION_FLAG, NULL,
                                     "Run every case again, in another order and on other threads, "
                                     "and fail what is not deterministic."};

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

// The worst cases of the whole run are among the worst of their scenarios, so each scenario's are
// located while its level is still loaded.
static bool replay_and_locate(void *context, Replay *replay, Scenario *scenario, Stage *stage,
                              Corpus *corpus, Error *error) {
    enum { MOST_SPOTS = 10 };
    Judgement *judgement = context;
    size_t first = replay->results.count;
    if (!replay_behaviours(NULL, replay, scenario, stage, corpus, error)) {
        return false;
    }
    if (replay->results.count == first) {
        return true;
    }
    Results own = {.items = replay->results.items + first, .count = replay->results.count - first};
    Verdicts verdicts = verdicts_judge(&own, judgement->folder, &replay->run_options.filters);
    Ranking ranking = ranking_of(verdicts.items, verdicts.count);
    size_t most = judgement->most_cases < MOST_SPOTS ? (size_t)judgement->most_cases : MOST_SPOTS;
    bool ok = spots_add_worst(&judgement->spots, corpus, stage, &ranking, most, error);
    ranking_free(&ranking);
    verdicts_free(&verdicts);
    return ok;
}

static bool replay_twice(void *context, Replay *replay, Scenario *scenario, Stage *stage,
                         Corpus *corpus, Error *error) {
    size_t first = replay->results.count;
    return replay_and_locate(context, replay, scenario, stage, corpus, error) &&
           repeat_results(corpus, stage, &replay->run_options, &replay->results, first, error);
}

static ExitStatus report(Judgement *judgement, Error *error) {
    Replay *replay = &judgement->replay;
    const GateOutcome outcome = {&judgement->verdicts, &judgement->extra_goldens,
                                 &judgement->ranking, &replay->recipe,
                                 (size_t)judgement->most_cases};
    if (replay->json.file) {
        gate_add_to_json(replay->document, &outcome);
    }
    replay->gate = &outcome;
    bool written = replay_write_reports(replay, error);
    replay->gate = NULL;
    if (!written) {
        return error->status;
    }
    gate_print(replay->text, &outcome);
    return gate_failures(&outcome) == 0 ? EXIT_PASSED : EXIT_GATE_FAILED;
}

static ExitStatus check(const Arguments *arguments, Error *error) {
    ScenarioStep *step =
        argument_text(arguments, &option_repeat) ? replay_twice : replay_and_locate;
    Judgement judgement;
    bool ok = judgement_open(arguments, &judgement, error);
    judgement.replay.page.command = "check";
    judgement.replay.page.golden_folder = judgement.folder;
    ok = ok && judgement_run(&judgement, step, names_only_folders(arguments), error);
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
    .options = (const Option *const[]){&option_repeat, &option_html, JUDGEMENT_OPTIONS, NULL},
    .examples =
        (const char *const[]){
            "heel check",
            "heel check ai/scenarios --golden ai/golden --json verdict.json",
            "heel check --filter 'town/pack/*' --show 100",
            "heel check --plugin build/dog.so --repeat",
            NULL,
        },
    .run = check,
};
