#include "platform/output.h"

#include "platform/files.h"
#include "platform/port.h"
#include "support/text.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static int folder_length(const Output *output) {
    const char *slash = strrchr(output->path, '/');
    return slash ? (int)(slash + 1 - output->path) : 0;
}

bool output_make_folder(const Output *output, Error *error) {
    char *folder = copy_span(output->path, (size_t)folder_length(output));
    bool made = folder[0] == '\0' || folder_make(folder, error);
    free(folder);
    return made;
}

char *output_temporary_path(const Output *output) {
    static atomic_uint serial;
    return format_text("%.*s.heel-%u-%u.tmp", folder_length(output), output->path, process_number(),
                       atomic_fetch_add(&serial, 1));
}

bool output_open(const char *path, Output *output, Error *error) {
    *output = (Output){0};
    if (strcmp(path, "-") == 0) {
        *output = (Output){.file = stdout, .path = copy_text("standard output")};
        return true;
    }
    if (path[0] == '\0') {
        return FAIL_USAGE(error, "the name of an output file is empty");
    }
    if (ends_with(path, "/") || path_is_folder(path)) {
        return FAIL_AT(error, path, 0, "this is a folder; name a file to write");
    }
    output->path = copy_text(path);
    if (!output_open_path(output, error)) {
        output_discard(output);
        return false;
    }
    return true;
}

bool output_close_stream(Output *output) {
    FILE *file = output->file;
    output->file = NULL;
    return !file || file == stdout || file == stderr || fclose(file) == 0;
}

bool output_flush_stream(const Output *output) {
    // The errno of an earlier failed write is gone by now. One more byte meets the same fault.
    bool failed_before = ferror(output->file);
    if (failed_before) {
        errno = EIO;
        fputc('\n', output->file);
    }
    return fflush(output->file) == 0 && !failed_before;
}

bool output_write_file(const char *path, const void *bytes, size_t size, Error *error) {
    Output output;
    if (!output_open(path, &output, error)) {
        return false;
    }
    if (size > 0) {
        fwrite(bytes, 1, size, output.file);
    }
    return output_commit(&output, error);
}
