#include "io/recording_columns.h"

#include "io/input.h"

enum { MAX_TITLE_LINES = 100, MAX_SPELLINGS = 4 };

// The first spelling is the field's name, and wins where a header has several.
static const char *const spellings[FIELD_COUNT][MAX_SPELLINGS] = {
    [FIELD_T] = {"t", "time"},  [FIELD_X] = {"x", "pos_x"}, [FIELD_Y] = {"y", "pos_y"},
    [FIELD_Z] = {"z", "pos_z"}, [FIELD_ID] = {"id"},        [FIELD_YAW] = {"yaw"},
    [FIELD_EVENT] = {"event"},
};

// One way to read one line as the header.
typedef struct Candidate {
    const char *start;
    uint32_t line;
    char delimiter;
    Columns columns;
    int needed_found;
    const char *repeated; // A column's name that it has twice, or NULL.
} Candidate;

const char *field_name(Field field) {
    return spellings[field][0];
}

static size_t find_column(const Cells *cells, Field field, const char **repeated) {
    size_t found = NO_COLUMN;
    for (size_t i = 0; found == NO_COLUMN && i < MAX_SPELLINGS && spellings[field][i]; i++) {
        for (size_t column = 0; column < cells->count; column++) {
            if (span_equals_any_case(cells->items[column], spellings[field][i])) {
                *repeated = found == NO_COLUMN ? *repeated : spellings[field][i];
                found = column;
            }
        }
    }
    return found;
}

static Candidate try_header(const Lines *lines, char delimiter) {
    Candidate candidate = {.start = lines->start, .line = lines->number, .delimiter = delimiter};
    Csv csv = csv_open(NULL, lines->start, lines->number, delimiter);
    Error ignored;
    if (csv_next_row(&csv, &ignored) == CSV_ROW && csv.line == lines->number) {
        candidate.columns.count = csv.cells.count;
        for (Field field = 0; field < FIELD_COUNT; field++) {
            size_t column = find_column(&csv.cells, field, &candidate.repeated);
            candidate.columns.of[field] = column;
            candidate.needed_found += field <= FIELD_Z && column != NO_COLUMN;
        }
        size_t last = csv.cells.count - 1;
        bool is_optional =
            last == candidate.columns.of[FIELD_EVENT] || span_is_empty(csv.cells.items[last]);
        candidate.columns.least = is_optional ? last : last + 1;
    }
    csv_close(&csv);
    return candidate;
}

static Candidate best_header(const Text *text) {
    Candidate best = {.line = 1};
    Lines lines = lines_of(text);
    while (best.needed_found <= FIELD_Z && lines.number <= MAX_TITLE_LINES && lines_next(&lines)) {
        for (const char *delimiter = ",;\t|"; *delimiter != '\0'; delimiter++) {
            Candidate candidate = try_header(&lines, *delimiter);
            best = candidate.needed_found > best.needed_found ? candidate : best;
        }
    }
    return best;
}

#define EXPECTED "a recording needs columns t, x, y and z, and may have id, yaw and event"

bool columns_find(const char *path, const Text *text, Csv *csv, Columns *columns, Error *error) {
    if (text->bytes[strspn(text->bytes, " \t\r\n")] == '\0') {
        return FAIL_AT(error, path, 0, "the file is empty");
    }
    Candidate header = best_header(text);
    if (header.needed_found == 0) {
        return FAIL_AT(error, path, 1, "there is no CSV header row: " EXPECTED);
    }
    for (Field field = 0; field <= FIELD_Z; field++) {
        if (header.columns.of[field] == NO_COLUMN) {
            return FAIL_AT(error, path, header.line, "the header has no column \"%s\": " EXPECTED,
                           field_name(field));
        }
    }
    if (header.repeated) {
        return FAIL_AT(error, path, header.line, "the header has the column \"%s\" twice",
                       header.repeated);
    }
    *columns = header.columns;
    *csv = csv_open(path, header.start, header.line, header.delimiter);
    return csv_next_row(csv, error) == CSV_ROW;
}

bool columns_match(const Columns *columns, const Cells *cells) {
    const char *repeated = NULL;
    for (Field field = 0; field < FIELD_COUNT; field++) {
        if (find_column(cells, field, &repeated) != columns->of[field]) {
            return false;
        }
    }
    return true;
}
