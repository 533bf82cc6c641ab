// Turns a command line into a command and its arguments.
#ifndef HEEL_CLI_PARSER_H
#define HEEL_CLI_PARSER_H

#include "cli/command.h"

// Every command takes it.
extern const Option option_help;

// An unknown name is an error that suggests the nearest known one, here and for options.
bool command_find(const char *name, const Command **command, Error *error);

// argv[0] is the command's name. The arguments borrow argv's words; free their `items`.
bool command_parse(const Command *command, int argc, char **argv, Arguments *arguments,
                   Error *error);

#endif
