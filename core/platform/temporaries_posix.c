// Removes unfinished files when the process ends early.
#include "platform/posix.h"

#include "support/alloc.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

// Far more than are ever open at once. A table, because a signal handler cannot take a lock.
enum { MAX_TEMPORARIES = 1024 };

static _Atomic(const char *) temporaries[MAX_TEMPORARIES];
static atomic_bool ending;

static void remove_temporaries(void) {
    atomic_store(&ending, true);
    for (size_t i = 0; i < MAX_TEMPORARIES; i++) {
        const char *path = atomic_load(&temporaries[i]);
        if (path) {
            unlink(path);
        }
    }
}

static void end_on_signal(int number) {
    remove_temporaries();
    signal(number, SIG_DFL);
    raise(number);
}

static void install_clean_up(void) {
    static const int signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    atexit(remove_temporaries);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = end_on_signal;
            sigaction(signals[i], &action, NULL);
        }
    }
    // A file size limit then fails the write, like a full disk, and is reported.
    signal(SIGXFSZ, SIG_IGN);
}

static void replace_first(const char *old, const char *replacement) {
    for (size_t i = 0; i < MAX_TEMPORARIES; i++) {
        const char *expected = old;
        if (atomic_compare_exchange_strong(&temporaries[i], &expected, replacement)) {
            return;
        }
    }
}

void temporary_remember(const char *path) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_clean_up);
    replace_first(NULL, path);
    guard_announce_temporary(path);
}

void temporary_forget(const char *path) {
    replace_first(path, NULL);
    // Another thread is ending the process and may be reading `path`, which the caller would free.
    while (atomic_load(&ending)) {
        pause();
    }
}
