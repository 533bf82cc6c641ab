#include "io/level_file.h"

#include "io/obj.h"
#include "io/paths.h"

bool is_level_file(const char *path) {
    return path_has_extension(path, ".obj") || level_file_has_own_space(path);
}

bool level_file_has_own_space(const char *path) {
    return path_has_extension(path, ".gltf") || path_has_extension(path, ".glb") ||
           path_has_extension(path, ".fbx");
}

bool level_read_file(const char *path, Space space, Level *level, Error *error) {
    *level = (Level){0};
    if (level_file_has_own_space(path)) {
        return FAIL_AT(error, path, 0, "heel reads OBJ levels; export this one as OBJ");
    }
    return obj_read(path, space, level, error);
}
