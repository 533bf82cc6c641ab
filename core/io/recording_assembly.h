// Gathers the rows of a recording, whatever its format, into trajectories.
#ifndef HEEL_IO_RECORDING_ASSEMBLY_H
#define HEEL_IO_RECORDING_ASSEMBLY_H

#include "io/names.h"
#include "io/number.h"
#include "io/recording.h"

// One sample as the file gives it, in the file's space.
typedef struct RecordedRow {
    uint32_t line;
    Span id; // Empty if the file has no ids.
    Fixed time;
    double position[3];
    bool has_yaw;
    double yaw;
    Span event; // Empty for none.
} RecordedRow;

// Start with the first three fields set and the rest zero.
typedef struct Assembly {
    const char *path;
    const RecordingSource *source;
    bool prefix_ids;
    Names ids;
    ARRAY(struct Draft) drafts; // One for each id.
    uint32_t latest;            // The draft of the row before.
    uint32_t replaced_count, first_replaced_line;
} Assembly;

bool assembly_add(Assembly *assembly, const RecordedRow *row, Error *error);

// Moves the trajectories into `recording`. No rows is an error.
bool assembly_finish(Assembly *assembly, Recording *recording, Error *error);

void assembly_free(Assembly *assembly);

#endif
