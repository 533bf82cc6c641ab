#include "platform/posix.h"

#include "platform/files.h"
#include "platform/output.h"
#include "support/text.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_open_as(const struct stat *status, FILE *stream) {
    struct stat open_status;
    return fstat(fileno(stream), &open_status) == 0 && open_status.st_dev == status->st_dev &&
           open_status.st_ino == status->st_ino;
}

// Catches /dev/stdout even when it leads to a regular file, which a rename would cut off.
static FILE *standard_stream_of(const struct stat *status) {
    if (is_open_as(status, stdout)) {
        return stdout;
    }
    return is_open_as(status, stderr) ? stderr : NULL;
}

static bool open_directly(Output *output, Error *error) {
    output->file = fopen(output->path, "wb");
    return output->file || fail_with_errno(error, output->path, "write the file");
}

// `old` is the file that will be replaced, or NULL.
static bool open_temporary(Output *output, const struct stat *old, Error *error) {
    static atomic_uint serial;
    const char *slash = strrchr(output->path, '/');
    int folder_length = slash ? (int)(slash + 1 - output->path) : 0;
    char *folder = copy_span(output->path, (size_t)folder_length);
    bool has_folder = folder_length == 0 || folder_make(folder, error);
    free(folder);
    while (has_folder && !output->file) {
        char *path = format_text("%.*s.heel-%d-%u.tmp", folder_length, output->path, (int)getpid(),
                                 atomic_fetch_add(&serial, 1));
        output->file = fopen(path, "wbx");
        if (output->file) {
            output->temporary_path = path;
            temporary_remember(path);
        } else {
            has_folder = errno == EEXIST || fail_with_errno(error, output->path, "write the file");
            free(path);
        }
    }
    if (output->file && old) {
        fchmod(fileno(output->file), old->st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    return output->file != NULL;
}

// Replaces the file that a symbolic link leads to, and not the link.
static void follow_link(Output *output) {
    struct stat status;
    bool is_link = lstat(output->path, &status) == 0 && S_ISLNK(status.st_mode);
    char *target = is_link ? realpath(output->path, NULL) : NULL;
    if (target) {
        free(output->path);
        output->path = target;
    }
}

static bool open_path(Output *output, Error *error) {
    struct stat old;
    if (stat(output->path, &old) != 0) {
        return open_temporary(output, NULL, error);
    }
    output->file = standard_stream_of(&old);
    if (output->file) {
        return true;
    }
    if (!S_ISREG(old.st_mode)) {
        return open_directly(output, error);
    }
    follow_link(output);
    return open_temporary(output, &old, error);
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
    if (!open_path(output, error)) {
        output_discard(output);
        return false;
    }
    return true;
}

static bool close_stream(Output *output) {
    FILE *file = output->file;
    output->file = NULL;
    return !file || file == stdout || file == stderr || fclose(file) == 0;
}

static bool flush_stream(const Output *output) {
    // The errno of an earlier failed write is gone by now. One more byte meets the same fault.
    bool failed_before = ferror(output->file);
    if (failed_before) {
        errno = EIO;
        fputc('\n', output->file);
    }
    if (fflush(output->file) != 0 || failed_before) {
        return false;
    }
    // Some file systems cannot sync, and say so with EINVAL.
    return !output->temporary_path || fsync(fileno(output->file)) == 0 || errno == EINVAL;
}

static void forget_temporary(Output *output) {
    temporary_forget(output->temporary_path);
    free(output->temporary_path);
    output->temporary_path = NULL;
}

bool output_commit(Output *output, Error *error) {
    bool written = flush_stream(output) && close_stream(output) &&
                   (!output->temporary_path || rename(output->temporary_path, output->path) == 0);
    if (!written) {
        fail_with_errno(error, output->path, "write the file");
    } else if (output->temporary_path) {
        forget_temporary(output);
    }
    output_discard(output);
    return written;
}

void output_discard(Output *output) {
    close_stream(output);
    if (output->temporary_path) {
        unlink(output->temporary_path);
        forget_temporary(output);
    }
    free(output->path);
    *output = (Output){0};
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
