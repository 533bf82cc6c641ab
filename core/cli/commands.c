#include "cli/command.h"

extern const Command completion_command;
extern const Command run_command, check_command, accept_command, compare_command;
extern const Command bake_command, record_command, query_command, reference_command;

extern const Command merge_command, explain_command, diff_command, tune_command;

const char *program_name = "heel";
extern const Command inspect_command, init_command, schema_command;

// In the order of `heel --help`.
const Command *const all_commands[] = {
    &run_command,
    &check_command,
    &accept_command,
    &merge_command,
    &compare_command,
    &explain_command,
    &diff_command,
    &tune_command,
    &inspect_command,
    &init_command,
    &bake_command,
    &record_command,
    &query_command,
    &reference_command,
    &schema_command,
    &completion_command,
    NULL,
};
