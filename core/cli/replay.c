#include "cli/replay.h"

#include "batch/filter.h"
#include "cli/options.h"
#include "platform/system.h"
#include "report/ci.h"
#include "report/csv.h"
#include "report/progress.h"
#include "report/trace.h"

#include <string.h>

static bool open_reports(const Arguments *arguments, Replay *replay, Error *error) {
    const Option *const options[] = {&option_json, &option_csv, &option_trace, &option_junit,
                                     &option_markdown};
    Output *const outputs[] = {&replay->json, &replay->csv, &replay->trace, &replay->junit,
                               &replay->markdown};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const char *path = argument_text(arguments, options[i]);
        if (!path) {
            continue;
        }
        for (size_t earlier = 0; earlier < i; earlier++) {
            const char *taken = argument_text(arguments, options[earlier]);
            if (taken && strcmp(taken, path) == 0) {
                return FAIL_USAGE(error, "--%s and --%s cannot both write to %s",
                                  options[earlier]->name, options[i]->name, path);
            }
        }
        if (!output_open(path, outputs[i], error)) {
            return false;
        }
        if (outputs[i]->file == stdout) {
            replay->text = stderr;
        }
    }
    return true;
}

bool replay_open(const Arguments *arguments, Replay *replay, Error *error) {
    *replay = (Replay){.text = stdout};
    RunOptions *run = &replay->run_options;
    run->filters = argument_list(arguments, &option_filter);
    if (argument_text(arguments, &option_level) && !argument_text(arguments, &option_recordings)) {
        return FAIL_USAGE(error, "--level needs --recordings; heel record can make some");
    }
    if (!argument_jobs(arguments, &run->jobs, error) ||
        !argument_simd(arguments, &replay->stage_options.simd, error) ||
        !scenarios_load(arguments, &replay->scenarios, error) ||
        !open_reports(arguments, replay, error)) {
        return false;
    }
    replay->stage_options.jobs = run->jobs;
    run->trace = replay->trace.file;
    run->format_frame = trace_format_frame;
    if (run->trace) {
        fputs(TRACE_HEADER, run->trace);
    }
    bool trace_on_screen = run->trace && is_terminal(run->trace);
    run->progress = is_terminal(stderr) && !trace_on_screen ? progress_show : NULL;
    return true;
}

bool replay_behaviours(void *context, Replay *replay, Scenario *scenario, Stage *stage,
                       Corpus *corpus, Error *error) {
    (void)context;
    return run_behaviours(corpus, stage, scenario->behaviours.items, scenario->behaviours.count,
                          &replay->run_options, &replay->results, error);
}

static bool replay_scenario(Replay *replay, Scenario *scenario, ScenarioStep *step, void *context,
                            Error *error) {
    Stage stage;
    if (!stage_load(scenario, &replay->stage_options, &stage, error)) {
        return false;
    }
    Corpus corpus = {.scenario = scenario, .jobs = replay->run_options.jobs};
    bool ok = step(context, replay, scenario, &stage, &corpus, error);
    corpus_free(&corpus);
    stage_free(&stage);
    return ok;
}

bool replay_scenarios(Replay *replay, ScenarioStep *step, void *context, Error *error) {
    bool filtered = replay->run_options.filters.count > 0 || replay->scenarios_may_be_idle;
    for (size_t i = 0; i < replay->scenarios.count; i++) {
        Scenario *scenario = &replay->scenarios.items[i];
        size_t count_before = replay->results.count;
        if (!replay_scenario(replay, scenario, step, context, error)) {
            return false;
        }
        if (!filtered && replay->results.count == count_before) {
            return FAIL_AT(error, scenario->path, 0, "this scenario has no cases");
        }
    }
    if (replay->results.count == 0) {
        return FAIL_USAGE(error, FILTER_MATCHES_NOTHING);
    }
    replay->document = json_of_results(&replay->results);
    return true;
}

static bool commit_if_open(Output *output, Error *error) {
    return !output->file || output_commit(output, error);
}

bool replay_write_reports(Replay *replay, Error *error) {
    if (replay->json.file) {
        json_write(replay->json.file, replay->document);
    }
    if (replay->csv.file) {
        csv_write_cases(replay->csv.file, &replay->results);
    }
    if (replay->junit.file) {
        junit_write(replay->junit.file, &replay->results, replay->gate);
    }
    if (replay->markdown.file) {
        markdown_write(replay->markdown.file, &replay->results, replay->gate);
    }
    return commit_if_open(&replay->trace, error) && commit_if_open(&replay->junit, error) &&
           commit_if_open(&replay->markdown, error) && commit_if_open(&replay->csv, error) &&
           commit_if_open(&replay->json, error);
}

void replay_close(Replay *replay) {
    output_discard(&replay->json);
    output_discard(&replay->csv);
    output_discard(&replay->trace);
    output_discard(&replay->junit);
    output_discard(&replay->markdown);
    cJSON_Delete(replay->document);
    results_free(&replay->results);
    strings_free(&replay->run_options.filters);
    scenarios_free(&replay->scenarios);
}
