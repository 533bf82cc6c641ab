// Google Benchmark, for C.
#ifndef HEEL_BENCH_TIMER_H
#define HEEL_BENCH_TIMER_H

#include "heel/base.h"

HEEL_BEGIN_C

typedef struct TimedLoop {
    const char *name;
    uint32_t queries; // In one run.
    void *context;
    void (*run)(void *context);
    // Called after the timing. Writes the hash of the results and says whether it is right.
    bool (*check)(void *context, uint64_t *hash);
} TimedLoop;

// Takes Google Benchmark's own options out of the command line. `print_help` answers --help.
void timer_take_options(int *argc, char **argv, void (*print_help)(void));

// Times and reports the loops that the options select, and returns how many that was.
size_t timer_run(const TimedLoop *loops, size_t count);

HEEL_END_C

#endif
