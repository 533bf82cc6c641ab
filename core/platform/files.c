#include "platform/files.h"

#include "platform/port.h"

#include <stdlib.h>
#include <string.h>

void path_from_windows(char *path) {
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
    // The prefix of a long path would pass for a glob. wide_path puts it back.
    size_t kept = strncmp(path, "//?/UNC/", 8) == 0 ? 2 : 0;
    size_t prefix = kept ? 8 : strncmp(path, "//?/", 4) == 0 ? 4 : 0;
    memmove(path + kept, path + prefix, strlen(path + prefix) + 1);
}

bool folder_make(const char *path, Error *error) {
    if (path_is_folder(path)) {
        return true;
    }
    const char *slash = strrchr(path, '/');
    char *parent = copy_span(path, slash ? (size_t)(slash - path) : 0);
    bool has_parent = parent[0] == '\0' || folder_make(parent, error);
    free(parent);
    return has_parent && folder_make_one(path, error);
}

bool folder_list(const char *path, Strings *names, Error *error) {
    Strings all = {0};
    bool listed = folder_read(path, &all, error);
    strings_sort(&all);
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i][0] != '.') {
            ARRAY_PUSH(names, copy_text(all.items[i]));
        }
    }
    strings_free(&all);
    return listed;
}
