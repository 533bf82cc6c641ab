// A folder of its own for a test program to write in.
#ifndef HEEL_TESTS_SCRATCH_FOLDER_H
#define HEEL_TESTS_SCRATCH_FOLDER_H

#include "testing.h"

// A test's setup and teardown: it runs inside a new, empty folder, which is then removed.
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);
#define SCRATCH_TEST(name) \
    cmocka_unit_test_setup_teardown(name, enter_scratch_folder, leave_scratch_folder)

// These make any folders that are missing, and return `path`.
const char *put_bytes(const char *path, const void *bytes, size_t size);
const char *put_text(const char *path, const char *text);
const char *put_json(const char *path, const char *json); // Single quotes become double ones.

#endif
