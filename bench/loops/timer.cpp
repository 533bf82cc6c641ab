#include "loops/timer.h"

#include <benchmark/benchmark.h>

#include <cinttypes>
#include <cstdio>

// An iteration is one query, so the times are per query.
static void time_loop(benchmark::State &state, const TimedLoop *loop) {
    while (state.KeepRunningBatch(loop->queries)) {
        loop->run(loop->context);
    }
    uint64_t hash = 0;
    if (!loop->check(loop->context, &hash)) {
        state.SkipWithError("the results differ from the scalar back end's");
    }
    char label[sizeof "0123456789abcdef"];
    std::snprintf(label, sizeof label, "%016" PRIx64, hash);
    state.SetLabel(label);
}

void timer_take_options(int *argc, char **argv, void (*print_help)()) {
    benchmark::Initialize(argc, argv, print_help);
}

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what it registers.
size_t timer_run(const TimedLoop *loops, size_t count) {
    for (size_t i = 0; i < count; i++) {
        benchmark::RegisterBenchmark(loops[i].name, time_loop, &loops[i]);
    }
    size_t selected = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return selected;
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
