// Windows cannot fork, so the task runs here, with no limits. The build for Windows leaves out
// Assimp and libpng, which are what the process of its own is a shield against.
#include "platform/child.h"

ChildOutcome child_run(ChildTask *task, const void *context, ChildLimits limits, Text *output,
                       Error *error) {
    (void)limits;
    *output = (Text){0};
    if (task(context, output, error)) {
        return CHILD_SUCCEEDED;
    }
    text_free(output);
    return CHILD_FAILED;
}
