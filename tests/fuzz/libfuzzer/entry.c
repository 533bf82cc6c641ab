// libFuzzer's way in. HEEL_FUZZ_TARGET names the target.
#include "../targets.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const char *bytes, size_t size); // NOLINT(readability-identifier-naming)

int LLVMFuzzerTestOneInput(const char *bytes,
                           size_t size) { // NOLINT(readability-identifier-naming)
    const char *name = getenv("HEEL_FUZZ_TARGET");
    for (size_t i = 0; name && i < FUZZ_TARGET_COUNT; i++) {
        if (strcmp(name, fuzz_targets[i].name) == 0) {
            fuzz_one(&fuzz_targets[i], (Span){bytes, bytes + size});
            return 0;
        }
    }
    notice("set HEEL_FUZZ_TARGET to the name of a folder in tests/fuzz/seeds");
    abort();
}
