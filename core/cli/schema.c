#include "report/schema.h"

#include "cli/command.h"

static ExitStatus run_schema(const Arguments *arguments, Error *error) {
    (void)arguments;
    (void)error;
    cJSON *schema = scenario_schema(heel_builtin_registry());
    json_write(stdout, schema);
    cJSON_Delete(schema);
    return EXIT_PASSED;
}

const Command schema_command = {
    .name = "schema",
    .summary = "Print the JSON Schema of scenario files.",
    .description = "With it, an editor completes and checks a scenario whose \"$schema\" names it.",
    .options = (const Option *const[]){NULL},
    .examples = (const char *const[]){"heel schema > scenario.schema.json", NULL},
    .run = run_schema,
};
