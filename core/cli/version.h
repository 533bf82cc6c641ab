#ifndef HEEL_CLI_VERSION_H
#define HEEL_CLI_VERSION_H

#include <stdio.h>

// The version, and a line for each optional library that this build lacks.
void version_print(FILE *out);

#endif
