#include "report/reference.h"

#include "cli/command.h"
#include "platform/output.h"

static ExitStatus run_reference(const Arguments *arguments, Error *error) {
    (void)arguments;
    Output output;
    if (!output_open("-", &output, error)) {
        return error->status;
    }
    print_reference(output.file, heel_builtin_registry());
    return output_commit(&output, error) ? EXIT_PASSED : error->status;
}

const Command reference_command = {
    .name = "reference",
    .summary = "List every behaviour's settings, and every metric",
    .description = "Prints Markdown tables of names, defaults, ranges and meanings.",
    .options = (const Option *const[]){NULL},
    .examples = (const char *const[]){"heel reference | less", NULL},
    .run = run_reference,
};
