// Does for a Windows command line what a POSIX shell has done already.
#ifndef HEEL_CLI_WINDOWS_PATHS_H
#define HEEL_CLI_WINDOWS_PATHS_H

#include "cli/command.h"

// Gives each path forward slashes, and replaces an operand that is a glob with what it matches.
// Other values, such as those of --filter and --set, stay as they were typed.
bool read_windows_paths(Arguments *arguments, Error *error);

#endif
