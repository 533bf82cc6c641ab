// Reads Wavefront OBJ levels.
#ifndef HEEL_IO_OBJ_H
#define HEEL_IO_OBJ_H

#include "io/level.h"
#include "io/space.h"
#include "support/error.h"

// Every object is solid. Faces under both an `o` and a different `g` belong to the object
// "O/G"; those under neither to "default". On failure it leaves nothing to free.
bool obj_read(const char *path, Space space, Level *level, Error *error);

#endif
