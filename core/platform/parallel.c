#include "platform/port.h"
#include "platform/system.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct Loop {
    atomic_size_t next;
    size_t count;
    ParallelTask *task;
    void *context;
} Loop;

typedef struct Worker {
    Loop *loop;
    uint32_t number;
    Thread *thread;
} Worker;

static void work(void *context) {
    const Worker *worker = context;
    Loop *loop = worker->loop;
    for (size_t index = atomic_fetch_add(&loop->next, 1); index < loop->count;
         index = atomic_fetch_add(&loop->next, 1)) {
        loop->task(loop->context, worker->number, index);
    }
}

void parallel_for(size_t count, uint32_t jobs, ParallelTask *task, void *context) {
    Loop loop = {.count = count, .task = task, .context = context};
    size_t wanted = jobs < count ? jobs : count;
    Worker *workers = allocate(wanted, sizeof(Worker));
    // The caller is worker 0. If the system refuses a thread, the others do its share.
    uint32_t started = 1;
    for (; started < wanted; started++) {
        workers[started] = (Worker){.loop = &loop, .number = started};
        workers[started].thread = thread_start(work, &workers[started]);
        if (!workers[started].thread) {
            break;
        }
    }
    work(&(Worker){.loop = &loop});
    for (uint32_t i = 1; i < started; i++) {
        thread_join(workers[i].thread);
    }
    free(workers);
}

void run_on_new_thread(void (*function)(void *context), void *context) {
    Thread *thread = thread_start(function, context);
    if (thread) {
        thread_join(thread);
    } else {
        function(context);
    }
}
