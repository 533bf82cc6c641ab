// Reads recordings a file at a time, so that memory follows the largest file and not their sum.
#ifndef HEEL_IO_RECORDING_H
#define HEEL_IO_RECORDING_H

#include "io/scenario.h"
#include "replay/trajectory.h"

typedef struct RecordingFiles {
    Strings paths;   // Sorted, without repeats.
    bool prefix_ids; // The patterns can match several files, so ids are "stem:id".
} RecordingFiles;

// One file's trajectories, sorted by id. It owns all that they point to.
typedef struct Recording {
    ARRAY(HeelTrajectory) trajectories;
    size_t sample_count;
    char *layout; // For people: the format, and which column gave what.
} Recording;

// A pattern that matches nothing is an error, and so are two files that would give the same ids.
bool recording_files_find(const Scenario *scenario, RecordingFiles *files, Error *error);

// Safe to call from several threads. On failure it leaves nothing to free.
bool recording_read(const char *path, const RecordingSource *source, bool prefix_ids,
                    Recording *recording, Error *error);
void recording_free(Recording *recording);

// Whether the file is sound text with no position in it, such as notes that share the folder.
bool recording_is_other_text(const char *path, const RecordingSource *source);

// What a file is taken for when its folder is named.
typedef enum FileRole { ROLE_NONE, ROLE_OTHER_TEXT, ROLE_RECORDING } FileRole;
FileRole recording_role(const char *path, const RecordingSource *source);

#endif
