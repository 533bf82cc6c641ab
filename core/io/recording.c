// Turns the cells of a CSV recording into rows for the assembly.
#include "io/recording.h"

#include "io/input.h"
#include "io/recording_assembly.h"
#include "io/recording_columns.h"

typedef struct Table {
    Csv csv;
    Columns columns;
    char decimal_mark;      // The first that a number used, or 0.
    Text number, id, event; // Room for cells that have to be rewritten.
    Error *error;
} Table;

#define FAIL_ROW(table, ...) \
    FAIL_AT((table)->error, (table)->csv.path, (table)->csv.line, __VA_ARGS__)

static Span cell_of(const Table *table, Field field) {
    size_t column = table->columns.of[field];
    return column < table->csv.cells.count ? table->csv.cells.items[column] : span_of("");
}

// Empty cells may be added at the end, and a last cell for the event left out.
static bool check_width(const Table *table) {
    const Cells *cells = &table->csv.cells;
    size_t expected = table->columns.count;
    bool fits = cells->count >= table->columns.least;
    for (size_t i = expected; i < cells->count; i++) {
        fits &= span_is_empty(cells->items[i]);
    }
    return fits || FAIL_ROW(table, "the header has %zu cells, but this row has %zu", expected,
                            cells->count);
}

// Where commas do not part the cells, they may be decimal marks. A file that mixes them with
// points may be grouping thousands instead.
static bool use_decimal_point(Table *table, Field field, Span *cell) {
    const char *comma = memchr(cell->start, ',', span_length(*cell));
    if (!comma && !memchr(cell->start, '.', span_length(*cell))) {
        return true;
    }
    char mark = comma ? ',' : '.';
    if (table->decimal_mark != 0 && table->decimal_mark != mark) {
        return FAIL_ROW(table,
                        "%s is \"%.*s\", but earlier numbers have '%c' as their decimal mark",
                        field_name(field), SPAN_SHOWN(*cell), table->decimal_mark);
    }
    table->decimal_mark = mark;
    if (comma) {
        table->number.length = 0;
        text_append(&table->number, cell->start, span_length(*cell));
        table->number.bytes[comma - cell->start] = '.';
        *cell = span_of(table->number.bytes);
    }
    return true;
}

static bool number_cell(Table *table, Field field, Span *cell) {
    *cell = cell_of(table, field);
    return table->csv.delimiter == ',' || use_decimal_point(table, field, cell);
}

static bool fail_as_not_number(const Table *table, Field field) {
    Span cell = cell_of(table, field);
    if (span_is_empty(cell)) {
        return FAIL_ROW(table, "%s is empty", field_name(field));
    }
    return FAIL_ROW(table, "%s is \"%.*s\", which is not %s", field_name(field), SPAN_SHOWN(cell),
                    field == FIELD_T ? "a number of seconds" : "a finite number");
}

static bool read_number(Table *table, Field field, double *value) {
    Span cell;
    return number_cell(table, field, &cell) &&
           (parse_number(cell.start, cell.end, value) || fail_as_not_number(table, field));
}

static bool read_time(Table *table, Fixed *time) {
    Span cell;
    return number_cell(table, FIELD_T, &cell) &&
           (parse_fixed(cell.start, cell.end, time) || fail_as_not_number(table, FIELD_T));
}

static bool read_row(Table *table, RecordedRow *row) {
    *row = (RecordedRow){.line = table->csv.line,
                         .id = csv_cell_text(cell_of(table, FIELD_ID), &table->id),
                         .has_yaw = !span_is_empty(cell_of(table, FIELD_YAW)),
                         .event = csv_cell_text(cell_of(table, FIELD_EVENT), &table->event)};
    bool lacks_id = table->columns.of[FIELD_ID] != NO_COLUMN && span_is_empty(row->id);
    return check_width(table) && (!lacks_id || FAIL_ROW(table, "id is empty")) &&
           read_time(table, &row->time) && read_number(table, FIELD_X, &row->position[0]) &&
           read_number(table, FIELD_Y, &row->position[1]) &&
           read_number(table, FIELD_Z, &row->position[2]) &&
           (!row->has_yaw || read_number(table, FIELD_YAW, &row->yaw));
}

// A row that cannot be read is let pass only if it is the header again, as in logs joined with cat.
static bool read_rows(Table *table, Assembly *assembly) {
    CsvStatus status;
    while ((status = csv_next_row(&table->csv, table->error)) == CSV_ROW) {
        RecordedRow row;
        if (read_row(table, &row) ? !assembly_add(assembly, &row, table->error)
                                  : !columns_match(&table->columns, &table->csv.cells)) {
            return false;
        }
    }
    return status == CSV_END;
}

bool recording_read(const char *path, const RecordingSource *source, bool prefix_ids,
                    Recording *recording, Error *error) {
    *recording = (Recording){0};
    Text text;
    if (!input_read_text(path, &text, error)) {
        return false;
    }
    Table table = {.error = error};
    Assembly assembly = {.path = path, .source = source, .prefix_ids = prefix_ids};
    bool ok = columns_find(path, &text, &table.csv, &table.columns, error) &&
              read_rows(&table, &assembly) && assembly_finish(&assembly, recording, error);
    assembly_free(&assembly);
    csv_close(&table.csv);
    text_free(&table.number);
    text_free(&table.id);
    text_free(&table.event);
    text_free(&text);
    return ok;
}
