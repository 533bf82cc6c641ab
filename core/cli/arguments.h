// Reads a parsed command line. A NULL option stands for the operands.
#ifndef HEEL_CLI_ARGUMENTS_H
#define HEEL_CLI_ARGUMENTS_H

#include "cli/command.h"

// The last value given, or NULL. A flag's value is "".
const char *argument_text(const Arguments *arguments, const Option *option);

// Copies of every value given, in order; release them with strings_free.
Strings argument_list(const Arguments *arguments, const Option *option);

#endif
