// Reads one level file of any format: OBJ, glTF, GLB, FBX, or a PNG or R16 heightmap.
#ifndef HEEL_IO_LEVEL_FILE_H
#define HEEL_IO_LEVEL_FILE_H

#include "io/level.h"
#include "io/space.h"
#include "support/error.h"

// Whether its extension is that of a level format.
bool is_level_file(const char *path);

// Whether the format settles units and axes, so that no `space` applies.
bool level_file_has_own_space(const char *path);

// As a scenario that names only this file would read it. On failure it leaves nothing to free.
bool level_read_file(const char *path, Space space, Level *level, Error *error);

#endif
