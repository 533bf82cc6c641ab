#include "cli/judgement.h"

#include "batch/extras.h"
#include "platform/files.h"

enum { DEFAULT_CASES_SHOWN = 3 };

const Option option_show = {"show", OPTION_VALUE, "N",
                            "How many changed cases to name in each list. Default: 3."};

bool judgement_open(const Arguments *arguments, Judgement *judgement, Error *error) {
    const char *folder = argument_text(arguments, &option_golden);
    folder = folder ? folder : "golden";
    *judgement = (Judgement){.folder = folder, .most_cases = DEFAULT_CASES_SHOWN};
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
    spots_free(&judgement->spots);
    ranking_free(&judgement->ranking);
    verdicts_free(&judgement->verdicts);
    replay_close(&judgement->replay);
}
