#include "platform/system.h"

#include "testing.h"

enum { TASKS = 5000 };

typedef struct Tally {
    Mutex *mutex;
    uint8_t calls[TASKS];
    size_t total;
    uint32_t highest_worker;
} Tally;

static void count_call(void *context, uint32_t worker, size_t index) {
    Tally *tally = context;
    tally->calls[index]++;
    mutex_lock(tally->mutex);
    tally->total++;
    tally->highest_worker = worker > tally->highest_worker ? worker : tally->highest_worker;
    mutex_unlock(tally->mutex);
}

static void assert_each_runs_once(size_t count, uint32_t jobs) {
    Tally tally = {.mutex = mutex_create()};
    parallel_for(count, jobs, count_call, &tally);
    assert_int_equal(tally.total, count);
    assert_true(tally.highest_worker < jobs);
    for (size_t i = 0; i < TASKS; i++) {
        assert_int_equal(tally.calls[i], i < count);
    }
    mutex_destroy(tally.mutex);
}

TEST(every_task_runs_once_on_any_number_of_workers) {
    assert_each_runs_once(0, 4);
    assert_each_runs_once(3, 8);
    assert_each_runs_once(TASKS, 1);
    assert_each_runs_once(TASKS, 7);
    assert_each_runs_once(TASKS, core_count());
}

TEST(the_clock_never_goes_back) {
    uint64_t before = clock_nanoseconds();
    assert_true(before > 0 && clock_nanoseconds() >= before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_runs_once_on_any_number_of_workers),
        cmocka_unit_test(the_clock_never_goes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
