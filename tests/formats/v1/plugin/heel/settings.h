/// Settings go by name. Each is declared once, in a table that ends with HEEL_SETTINGS_END;
/// parsing, checking and the reference page all come from that table.
#ifndef HEEL_SETTINGS_H
#define HEEL_SETTINGS_H

#include "heel/base.h"

HEEL_BEGIN_C

typedef enum HeelValueKind {
    HEEL_VALUE_NUMBER,
    HEEL_VALUE_BOOL, ///< `number` is 0 or 1.
    HEEL_VALUE_TEXT,
    HEEL_VALUE_LIST,  ///< `items` have no names.
    HEEL_VALUE_GROUP, ///< `items` have names.
} HeelValueKind;

/// What a user gave: a tree shaped like JSON.
typedef struct HeelValue {
    const char *name;
    HeelValueKind kind;
    double number;
    const char *text;
    const struct HeelValue *items;
    uint32_t count;
    uint32_t line; ///< Where it was read, for messages; 0 if nowhere.
} HeelValue;

/// Each type's comment gives the C type of the field that receives it.
typedef enum HeelSettingType {
    HEEL_SETTING_NUMBER,  ///< float
    HEEL_SETTING_INTEGER, ///< int32_t
    HEEL_SETTING_BOOL,    ///< bool
    HEEL_SETTING_CHOICE,  ///< int32_t: the index into `choices`.
    HEEL_SETTING_EXTENT,  ///< HeelVec3: three lengths.
    HEEL_SETTING_TEXT,    ///< const char *; the default is `text`.
    HEEL_SETTING_METHOD,  ///< const char *: a projection method's name. Its settings may be
                          ///< siblings.
    HEEL_SETTING_NUMBERS, ///< const HeelValue *: a list of numbers, or NULL.
    HEEL_SETTING_POINTS,  ///< const HeelValue *: a list of [x, y, z] positions, or NULL.
    HEEL_SETTING_GROUPS,  ///< const HeelValue *: a list of groups of `members`, or NULL.
    HEEL_SETTING_ANY,     ///< const HeelValue *, or NULL; the behaviour checks it itself.
    HEEL_SETTING_INCLUDE, ///< A struct that receives the table `members`, under the same names.
} HeelSettingType;

typedef struct HeelSetting {
    const char *name;
    HeelSettingType type;
    size_t offset; ///< Of the field that receives the value.
    const char *unit;
    double min, max;
    double defaults[3]; ///< Only an extent uses all three.
    const char *help;
    const char *text;
    const char *const *choices; ///< Ends with NULL.
    const struct HeelSetting *members;
} HeelSetting;

// clang-format off
/// Table rows. The setting takes the name of `field`, a member of the struct `owner`.
#define HEEL_NUMBER(owner, field, unit, min, max, value, help) \
    {#field, HEEL_SETTING_NUMBER, offsetof(owner, field), unit, min, max, {value, 0, 0}, help, NULL, NULL, NULL}
#define HEEL_INTEGER(owner, field, min, max, value, help) \
    {#field, HEEL_SETTING_INTEGER, offsetof(owner, field), "", min, max, {value, 0, 0}, help, NULL, NULL, NULL}
#define HEEL_BOOL(owner, field, value, help) \
    {#field, HEEL_SETTING_BOOL, offsetof(owner, field), "", 0, 1, {value, 0, 0}, help, NULL, NULL, NULL}
#define HEEL_CHOICE(owner, field, choices, value, help) \
    {#field, HEEL_SETTING_CHOICE, offsetof(owner, field), "", 0, 0, {value, 0, 0}, help, NULL, choices, NULL}
#define HEEL_EXTENT(owner, field, x, y, z, help) \
    {#field, HEEL_SETTING_EXTENT, offsetof(owner, field), "cm", 0, 100000, {x, y, z}, help, NULL, NULL, NULL}
#define HEEL_TEXT(owner, field, value, help) \
    {#field, HEEL_SETTING_TEXT, offsetof(owner, field), "", 0, 0, {0, 0, 0}, help, value, NULL, NULL}
#define HEEL_METHOD(owner, field, value, help) \
    {#field, HEEL_SETTING_METHOD, offsetof(owner, field), "", 0, 0, {0, 0, 0}, help, value, NULL, NULL}
#define HEEL_NUMBERS(owner, field, unit, min, max, help) \
    {#field, HEEL_SETTING_NUMBERS, offsetof(owner, field), unit, min, max, {0, 0, 0}, help, NULL, NULL, NULL}
#define HEEL_POINTS(owner, field, help) \
    {#field, HEEL_SETTING_POINTS, offsetof(owner, field), "", 0, 0, {0, 0, 0}, help, NULL, NULL, NULL}
#define HEEL_GROUPS(owner, field, members, help) \
    {#field, HEEL_SETTING_GROUPS, offsetof(owner, field), "", 0, 0, {0, 0, 0}, help, NULL, NULL, members}
#define HEEL_ANY(owner, field, help) \
    {#field, HEEL_SETTING_ANY, offsetof(owner, field), "", 0, 0, {0, 0, 0}, help, NULL, NULL, NULL}
#define HEEL_INCLUDE(owner, field, members) \
    {#field, HEEL_SETTING_INCLUDE, offsetof(owner, field), "", 0, 0, {0, 0, 0}, "", NULL, NULL, members}
#define HEEL_SETTINGS_END {NULL, HEEL_SETTING_NUMBER, 0, NULL, 0, 0, {0, 0, 0}, NULL, NULL, NULL, NULL}
// clang-format on

/// Why settings were refused.
typedef struct HeelProblem {
    uint32_t line; ///< Of the value at fault; 0 if unknown.
    char message[508];
} HeelProblem;

/// One item of a HEEL_SETTING_POINTS list.
static inline HeelVec3 heel_value_point(const HeelValue *point) {
    HeelVec3 position = {(float)point->items[0].number, (float)point->items[1].number,
                         (float)point->items[2].number};
    return position;
}

HEEL_END_C

#endif
