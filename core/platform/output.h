// Files written atomically: a reader, or a run that is killed, sees the old file or the whole new
// one.
#ifndef HEEL_PLATFORM_OUTPUT_H
#define HEEL_PLATFORM_OUTPUT_H

#include "support/error.h"

#include <stdio.h>

typedef struct Output {
    FILE *file; // Write here; failures are reported by output_commit.
    char *path;
    char
        *temporary_path; // NULL for standard output, pipes and devices, which are written directly.
} Output;

// "-" is standard output. Makes the file's folder if it is missing.
bool output_open(const char *path, Output *output, Error *error);
bool output_commit(Output *output, Error *error);
// Leaves the old file as it was. Harmless on a zeroed or committed Output.
void output_discard(Output *output);

bool output_write_file(const char *path, const void *bytes, size_t size, Error *error);

#endif
