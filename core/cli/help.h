// Help pages, made from the commands' own tables.
#ifndef HEEL_CLI_HELP_H
#define HEEL_CLI_HELP_H

#include "cli/command.h"

#include <stdio.h>

void help_print_overview(FILE *out);
void help_print_command(FILE *out, const Command *command);

#endif
