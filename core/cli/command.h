// A subcommand. Each has a file of its own and a line in commands.c.
#ifndef HEEL_CLI_COMMAND_H
#define HEEL_CLI_COMMAND_H

#include "support/error.h"

typedef struct Command {
    const char *name;
    const char *summary; // One line, for `heel --help`.
    // argv[0] is the command's name. With status 2 or 3, main prints the error's message.
    ExitStatus (*run)(int argc, char **argv, Error *error);
} Command;

#endif
