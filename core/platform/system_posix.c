#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): asks for sched_getaffinity.

#include "platform/system.h"

#include "support/alloc.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

uint32_t core_count(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (uint32_t)CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (uint32_t)online : 1;
}

typedef struct Loop {
    atomic_size_t next;
    size_t count;
    ParallelTask *task;
    void *context;
} Loop;

typedef struct Worker {
    Loop *loop;
    uint32_t number;
    pthread_t thread;
} Worker;

static void *work(void *argument) {
    const Worker *worker = argument;
    Loop *loop = worker->loop;
    for (size_t index = atomic_fetch_add(&loop->next, 1); index < loop->count;
         index = atomic_fetch_add(&loop->next, 1)) {
        loop->task(loop->context, worker->number, index);
    }
    return NULL;
}

void parallel_for(size_t count, uint32_t jobs, ParallelTask *task, void *context) {
    Loop loop = {.count = count, .task = task, .context = context};
    size_t wanted = jobs < count ? jobs : count;
    Worker *workers = allocate(wanted, sizeof(Worker));
    // The caller is worker 0. If the system refuses a thread, the others do its share.
    uint32_t started = 1;
    for (; started < wanted; started++) {
        workers[started] = (Worker){.loop = &loop, .number = started};
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started]) != 0) {
            break;
        }
    }
    work(&(Worker){.loop = &loop});
    for (uint32_t i = 1; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
    }
    free(workers);
}

typedef struct Call {
    void (*function)(void *context);
    void *context;
} Call;

static void *make_call(void *argument) {
    const Call *call = argument;
    call->function(call->context);
    return NULL;
}

void run_on_new_thread(void (*function)(void *context), void *context) {
    Call call = {function, context};
    pthread_t thread;
    if (pthread_create(&thread, NULL, make_call, &call) == 0) {
        pthread_join(thread, NULL);
    } else {
        function(context);
    }
}

struct Mutex {
    pthread_mutex_t lock;
    pthread_cond_t woken;
};

Mutex *mutex_create(void) {
    Mutex *mutex = allocate(1, sizeof(Mutex));
    if (pthread_mutex_init(&mutex->lock, NULL) != 0 ||
        pthread_cond_init(&mutex->woken, NULL) != 0) {
        out_of_memory();
    }
    return mutex;
}

void mutex_lock(Mutex *mutex) {
    pthread_mutex_lock(&mutex->lock);
}

void mutex_unlock(Mutex *mutex) {
    pthread_mutex_unlock(&mutex->lock);
}

void mutex_wait(Mutex *mutex) {
    pthread_cond_wait(&mutex->woken, &mutex->lock);
}

void mutex_wake_all(Mutex *mutex) {
    pthread_cond_broadcast(&mutex->woken);
}

void mutex_destroy(Mutex *mutex) {
    if (mutex) {
        pthread_cond_destroy(&mutex->woken);
        pthread_mutex_destroy(&mutex->lock);
        free(mutex);
    }
}

uint64_t clock_nanoseconds(void) {
    const uint64_t nanoseconds_per_second = 1000000000;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * nanoseconds_per_second + (uint64_t)now.tv_nsec;
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream)) == 1;
}
