#include "platform/win32.h"

#include "platform/library.h"
#include "support/alloc.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

// Windows' own words for these two blame the wrong file, or hold a "%1".
static char *describe_refusal(DWORD code) {
    if (code == ERROR_MOD_NOT_FOUND) {
        return copy_text("a DLL that it needs is neither beside it nor on the PATH");
    }
    return code == ERROR_BAD_EXE_FORMAT ? copy_text("it is not a DLL for 64-bit Windows")
                                        : describe_error(code);
}

bool library_open(const char *path, void **library, Error *error) {
    wchar_t *wide = wide_path(path);
    DWORD old_mode = 0;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &old_mode); // No dialogue for a damaged file.
    *library = LoadLibraryExW(wide, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (!*library) {
        char *cause = describe_refusal(GetLastError());
        error_set(error, EXIT_BAD_INPUT, path, 0, "cannot be loaded as a shared library: %s",
                  cause);
        free(cause);
    }
    SetThreadErrorMode(old_mode, NULL);
    free(wide);
    return *library != NULL;
}

LibraryFunction *library_function(void *library, const char *name) {
    return (LibraryFunction *)GetProcAddress(library, name);
}
