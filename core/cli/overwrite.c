#include "cli/overwrite.h"

#include "cli/options.h"
#include "io/glob.h"
#include "io/paths.h"
#include "io/track_log.h"
#include "platform/files.h"

#include <stdlib.h>
#include <string.h>

static bool is_same_file(const char *path, const char *resolved) {
    char *own = folder_resolve(path);
    bool same = strcmp(own, resolved) == 0;
    free(own);
    return same;
}

// A folder's other text files may be notes or old reports, so only its tables count.
static bool folder_has_table(const char *folder, const char *resolved) {
    char *path = path_join(folder, strrchr(resolved, '/') ? strrchr(resolved, '/') + 1 : resolved);
    bool has = (path_has_extension(path, ".csv") || path_has_extension(path, ".tsv")) &&
               is_same_file(path, resolved);
    free(path);
    return has;
}

static bool patterns_name(const Strings *patterns, const char *resolved) {
    Strings matches = {0};
    Error ignored = {0}; // Reading the files reports it.
    for (size_t i = 0; i < patterns->count; i++) {
        (void)glob_expand(patterns->items[i], &matches, &ignored);
    }
    bool named = false;
    for (size_t i = 0; !named && i < matches.count; i++) {
        const char *match = matches.items[i];
        named = path_is_folder(match) ? folder_has_table(match, resolved)
                                      : is_same_file(match, resolved);
    }
    strings_free(&matches);
    return named;
}

static bool scenario_reads(const Scenario *scenario, const char *resolved) {
    bool reads = (scenario->path && is_same_file(scenario->path, resolved)) ||
                 patterns_name(&scenario->recordings.patterns, resolved);
    for (size_t i = 0; !reads && i < scenario->behaviours.count; i++) {
        const TrackSource *tracks = scenario->behaviours.items[i].tracks;
        reads = tracks && patterns_name(&tracks->patterns, resolved);
    }
    return reads;
}

static bool is_input(const char *path, const Scenario *scenarios, size_t count) {
    if (!path || strcmp(path, "-") == 0 || !path_exists(path) || path_is_folder(path)) {
        return false;
    }
    char *resolved = folder_resolve(path);
    bool input = is_level_file(path);
    for (size_t i = 0; !input && i < count; i++) {
        input = scenario_reads(&scenarios[i], resolved);
    }
    free(resolved);
    return input;
}

bool refuse_overwrites(const Arguments *arguments, const Scenario *scenarios, size_t count,
                       Error *error) {
    const Option *const reports[] = {&option_json,  &option_csv,      &option_trace,
                                     &option_junit, &option_markdown, &option_html};
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        const char *path = argument_text(arguments, reports[i]);
        if (is_input(path, scenarios, count)) {
            return FAIL_AT(error, path, 0,
                           "--%s would replace this input; give it a file to write, or - for "
                           "standard output",
                           reports[i]->name);
        }
    }
    return true;
}
