#include "contest/race.h"

#include <stdlib.h>
#include <time.h>

// A turn repeats its loop for this long, so that refilling the caches counts for little.
static const double LEAST_TURN_NANOSECONDS = 1e7;

// A race that has taken this long ends early, once it has had a few rounds.
static const double LONG_RACE_NANOSECONDS = 5e9;
enum { FEW_ROUNDS = 3 };

typedef struct Runner {
    void (*run)(struct Runner *runner);
    const Bench *bench;
    const Workload *workload;
    const PeerLoop *loop;
    void *peer_state;
    Answers answers;
    double times[MOST_ROUNDS];
} Runner;

static void run_ours(Runner *runner) {
    runner->workload->run(runner->bench, &runner->answers);
}

static void run_theirs(Runner *runner) {
    runner->loop->run(runner->peer_state, runner->bench->queries, &runner->answers);
}

double thread_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

// Returns the time for one query.
static double take_turn(Runner *runner) {
    double start = thread_nanoseconds();
    double elapsed = 0;
    double queries = 0;
    while (elapsed < LEAST_TURN_NANOSECONDS) {
        runner->run(runner);
        queries += runner->answers.count;
        elapsed = thread_nanoseconds() - start;
    }
    return elapsed / queries;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double median(double *values, uint32_t count) {
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

Race race_run(const Bench *bench, const Workload *workload, const PeerLoop *loop, void *peer_state,
              uint32_t rounds) {
    uint32_t count = workload_count(workload, bench->queries);
    Runner ours = {
        .run = run_ours, .bench = bench, .workload = workload, .answers = answers_create(count)};
    Runner theirs = {.run = run_theirs,
                     .bench = bench,
                     .loop = loop,
                     .peer_state = peer_state,
                     .answers = answers_create(count)};
    // An untimed turn touches the pages that the answers go to.
    take_turn(&ours);
    take_turn(&theirs);
    double ratios[MOST_ROUNDS];
    double end = thread_nanoseconds() + LONG_RACE_NANOSECONDS;
    for (uint32_t round = 0; round < rounds; round++) {
        ours.times[round] = take_turn(&ours);
        theirs.times[round] = take_turn(&theirs);
        ratios[round] = theirs.times[round] / ours.times[round];
        if (round + 1 >= FEW_ROUNDS && thread_nanoseconds() > end) {
            rounds = round + 1;
        }
    }
    Race race = {loop, median(ours.times, rounds), median(theirs.times, rounds),
                 median(ratios, rounds),
                 loop->compare(bench->queries, &ours.answers, &theirs.answers)};
    answers_free(&ours.answers);
    answers_free(&theirs.answers);
    return race;
}
