#include "platform/posix.h"

#include "scratch_folder.h"

#include "platform/output.h"
#include "support/alloc.h"
#include "support/text.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *scratch, *previous;

int enter_scratch_folder(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    scratch = format_text("%s/heel-test-XXXXXX", parent ? parent : "/tmp");
    previous = realpath(".", NULL);
    return mkdtemp(scratch) ? chdir(scratch) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int leave_scratch_folder(void **state) {
    (void)state;
    int failed = chdir(previous) || nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(scratch);
    free(previous);
    return failed;
}

const char *put_bytes(const char *path, const void *bytes, size_t size) {
    Error error;
    assert_true(output_write_file(path, bytes, size, &error));
    return path;
}

const char *put_text(const char *path, const char *text) {
    return put_bytes(path, text, strlen(text));
}

const char *put_json(const char *path, const char *json) {
    char *text = copy_text(json);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    put_text(path, text);
    free(text);
    return path;
}
