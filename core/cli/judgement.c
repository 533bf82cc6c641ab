#include "cli/judgement.h"

#include "batch/extras.h"
#include "platform/files.h"

#include <string.h>

enum { DEFAULT_CASES_SHOWN = 3 };

const Option option_show = {"show", OPTION_VALUE, "N",
                            "How many changed cases to name in each list. Default: 3."};

// Options that choose what to run or report, and not what the cases are.
static bool is_incidental(const Option *option) {
    static const char *const names[] = {"filter", "jobs",     "show", "json",  "csv",   "trace",
                                        "junit",  "markdown", "html", "shard", "repeat"};
    for (size_t i = 0; option && i < COUNT_OF(names); i++) {
        if (strcmp(option->name, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

static Recipe recipe_of(const Arguments *arguments) {
    Recipe recipe = {0};
    text_add_shell_word(&recipe.program, program_name);
    for (size_t i = 0; i < arguments->count; i++) {
        const Option *option = arguments->items[i].option;
        Text *part = option == &option_golden ? &recipe.golden : &recipe.inputs;
        if (is_incidental(option)) {
            continue;
        }
        if (option) {
            text_printf(part, "%s--%s", part->length > 0 ? " " : "", option->name);
        }
        if (!option || option->kind != OPTION_FLAG) {
            text_add_shell_word(part, arguments->items[i].value);
        }
    }
    return recipe;
}

bool judgement_open(const Arguments *arguments, Judgement *judgement, Error *error) {
    const char *folder = argument_text(arguments, &option_golden);
    folder = folder ? folder : "golden";
    *judgement = (Judgement){.folder = folder, .most_cases = DEFAULT_CASES_SHOWN};
    judgement->recipe = recipe_of(arguments);
    if (path_exists(folder) && !path_is_folder(folder)) {
        return FAIL_AT(error, folder, 0, "--golden needs a folder, and this is a file");
    }
    return argument_unsigned(arguments, &option_show, 0, UINT32_MAX, &judgement->most_cases,
                             error) &&
           replay_open(arguments, &judgement->replay, error);
}

bool judgement_run(Judgement *judgement, ScenarioStep *step, bool all_scenarios, Error *error) {
    Replay *replay = &judgement->replay;
    if (!replay_scenarios(replay, step, judgement, error)) {
        return false;
    }
    const Strings *filters = &replay->run_options.filters;
    judgement->verdicts = verdicts_judge(&replay->results, judgement->folder, filters);
    judgement->ranking = ranking_of(judgement->verdicts.items, judgement->verdicts.count);
    spots_apply(&judgement->spots, &judgement->ranking);
    ExtraSearch search = {judgement->folder, replay->scenarios.items, replay->scenarios.count,
                          filters, all_scenarios};
    return extra_goldens_find(&search, &judgement->extra_goldens, error);
}

void judgement_close(Judgement *judgement) {
    strings_free(&judgement->extra_goldens);
    recipe_free(&judgement->recipe);
    spots_free(&judgement->spots);
    ranking_free(&judgement->ranking);
    verdicts_free(&judgement->verdicts);
    replay_close(&judgement->replay);
}
