// Checks, reads and hashes settings against their declarations.
#ifndef HEEL_REPLAY_SETTINGS_H
#define HEEL_REPLAY_SETTINGS_H

#include "base/hash.h"
#include "heel/behaviour.h"

// The member of `group` (which may be NULL) with this name, or NULL.
const HeelValue *heel_value_member(const HeelValue *group, const char *name);

// The declaration of `name` in `table`, the tables that it includes and, if it has a method
// setting, the methods' tables. NULL if there is none.
const HeelSetting *heel_settings_find(const HeelSetting *table, const HeelRegistry *registry,
                                      const char *name);

// Refuses unknown names (suggesting the nearest), repeats, wrong types and values out of range.
// `other_names` (NULL, or ending with NULL) are keys that the caller has taken out of `group`
// itself, offered as suggestions too.
bool heel_settings_check(const HeelSetting *table, const HeelRegistry *registry,
                         const HeelValue *group, const char *const *other_names,
                         HeelProblem *problem);

void heel_settings_read_defaults(const HeelSetting *table, void *fields);
// `group` has passed the check, or is NULL.
void heel_settings_read_values(const HeelSetting *table, const HeelValue *group, void *fields);

// Covers only values that differ from their defaults, in order of name. Spelling out a default,
// reordering keys or a release that adds a setting therefore leaves goldens alone.
void heel_settings_hash(const HeelSetting *table, const HeelRegistry *registry,
                        const HeelValue *group, HeelHasher *hasher);

#endif
