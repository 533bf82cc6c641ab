// Writes takes as one CSV recording, gzipped if its name ends in .gz.
#ifndef HEEL_PLAYER_WRITER_H
#define HEEL_PLAYER_WRITER_H

#include "player/take.h"

// Records takes 1 to `count`, in the form that `source` reads. On failure any old file is kept.
bool takes_write(const Course *course, const TakeSettings *settings, uint32_t count,
                 const RecordingSource *source, const char *path, Error *error);

#endif
