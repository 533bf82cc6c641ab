// Reads a scenario's level and applies its object rules.
#include "io/scenario.h"

#include "io/obj.h"
#include "io/paths.h"
#include "platform/files.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

// A group inside an object, "O/G", also answers to O and to G.
static bool rule_matches(const ObjectRule *rule, const char *name) {
    bool matches = glob_matches(rule->pattern, name);
    for (const char *slash = strchr(name, '/'); slash && !matches; slash = strchr(slash + 1, '/')) {
        char *object = copy_span(name, (size_t)(slash - name));
        matches = glob_matches(rule->pattern, object) || glob_matches(rule->pattern, slash + 1);
        free(object);
    }
    return matches;
}

static void notice_unmatched(const Scenario *scenario, const ObjectRule *rule,
                             const Strings *names) {
    enum { MAX_LISTED = 6 };
    Text list = {0};
    for (size_t i = 0; i < names->count && i < MAX_LISTED; i++) {
        text_printf(&list, "%s%.60s", i > 0 ? ", " : "", names->items[i]);
    }
    text_add(&list, names->count > MAX_LISTED ? " and more" : "");
    notice("%s:%u: \"%s\" matches no object of %s, which has %s", scenario->path, rule->line,
           rule->pattern, scenario->level.path, list.bytes);
    text_free(&list);
}

static void apply_rules(const Scenario *scenario, Level *level) {
    bool *decided = allocate(level->object_names.count, sizeof *decided);
    for (size_t i = 0; i < scenario->level.rules.count; i++) {
        const ObjectRule *rule = &scenario->level.rules.items[i];
        bool matched = false;
        for (size_t object = 0; object < level->object_names.count; object++) {
            if (rule_matches(rule, level->object_names.items[object])) {
                HeelObjectKind *kind = &level->object_kinds.items[object];
                *kind = decided[object] ? *kind : rule->kind;
                matched = decided[object] = true;
            }
        }
        if (!matched) {
            notice_unmatched(scenario, rule, &level->object_names);
        }
    }
    free(decided);
}

static bool is_other_mesh_format(const char *path) {
    return path_has_extension(path, ".gltf") || path_has_extension(path, ".glb") ||
           path_has_extension(path, ".fbx");
}

bool scenario_read_level(const Scenario *scenario, Level *level, Error *error) {
    const LevelSource *source = &scenario->level;
    *level = (Level){0};
    if (source->line > 0 && !path_exists(source->path)) {
        return FAIL_AT(error, scenario->path, source->line, "%s: no such file", source->path);
    }
    if (is_other_mesh_format(source->path)) {
        return FAIL_AT(error, source->path, 0, "heel reads OBJ levels; export this one as OBJ");
    }
    if (!obj_read(source->path, source->space, level, error)) {
        return false;
    }
    apply_rules(scenario, level);
    return true;
}
