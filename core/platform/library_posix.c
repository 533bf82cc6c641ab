#include "platform/posix.h"

#include "platform/library.h"
#include "support/text.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

bool library_open(const char *path, void **library, Error *error) {
    // dlopen searches the system's folders for a name without a slash.
    char *exact = format_text("%s%s", strchr(path, '/') ? "" : "./", path);
    *library = dlopen(exact, RTLD_NOW | RTLD_LOCAL);
    if (!*library) {
        const char *cause = dlerror();
        size_t length = strlen(exact);
        bool repeats_path = strncmp(cause, exact, length) == 0 && cause[length] == ':';
        error_set(error, EXIT_BAD_INPUT, path, 0, "cannot be loaded as a shared library: %s",
                  repeats_path ? cause + length + 2 : cause);
    }
    free(exact);
    return *library != NULL;
}

LibraryFunction *library_function(void *library, const char *name) {
    // ISO C has no cast from an object pointer to a function pointer.
    void *address = dlsym(library, name);
    LibraryFunction *function;
    memcpy(&function, &address, sizeof function);
    return function;
}
