#include "cli/command.h"

extern const Command record_command;

// In the order of `heel --help`.
const Command *const all_commands[] = {
    &record_command,
    NULL,
};
