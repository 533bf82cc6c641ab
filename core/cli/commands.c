#include "cli/command.h"

// In the order of `heel --help`.
const Command *const all_commands[] = {
    NULL,
};
