// Works out what the columns of a recording mean.
#ifndef HEEL_IO_RECORDING_COLUMNS_H
#define HEEL_IO_RECORDING_COLUMNS_H

#include "io/csv.h"

// Those up to FIELD_Z are needed.
typedef enum Field {
    FIELD_T,
    FIELD_X,
    FIELD_Y,
    FIELD_Z,
    FIELD_ID,
    FIELD_YAW,
    FIELD_EVENT,
    FIELD_COUNT
} Field;

#define NO_COLUMN SIZE_MAX

typedef struct Columns {
    size_t of[FIELD_COUNT]; // Each field's column, or NO_COLUMN.
    size_t count;           // In the header, used or not.
    size_t least;           // A row may leave out a last cell that is the event or has no heading.
} Columns;

const char *field_name(Field field);

// Finds the header, below any title lines, and its delimiter. On success `csv` is open at the row
// after it.
bool columns_find(const char *path, const Text *text, Csv *csv, Columns *columns, Error *error);

// Whether the cells are a header with these very columns.
bool columns_match(const Columns *columns, const Cells *cells);

#endif
