// Has Assimp read a source from memory, so that it sees only what the fingerprint covers.
#ifndef HEEL_IO_ASSIMP_FILES_H
#define HEEL_IO_ASSIMP_FILES_H

#include "io/import_source.h"

struct aiScene;

// Only in a build with Assimp.
bool assimp_read(const ImportSource *source, const struct aiScene **scene, Error *error);

#endif
