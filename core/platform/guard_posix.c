// The working side of the guard: it keeps the board up to date for the supervisor.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): asks for MAP_ANONYMOUS.
#include "platform/posix.h"

#include "platform/guard.h"
#include "platform/supervisor_posix.h"
#include "support/alloc.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { SIGNAL_STACK_BYTES = 64 << 10 };

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS};

static Board *board; // NULL until the guard starts.
static int news = -1;
static _Thread_local Activity *current;
static char *signal_stacks[MAX_ACTIVITIES];
static _Thread_local bool lent_signal_stack;

static void take_blame(void) {
    if (current) {
        current->at_fault = true;
    }
}

// The handler has been reset, so the signal then ends the process, with a core file if enabled.
static void take_blame_for_signal(int number) {
    take_blame();
    raise(number);
}

static void become_worker(void) {
    struct sigaction action = {.sa_handler = take_blame_for_signal,
                               .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND)};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        sigaction(fatal_signals[i], &action, NULL);
    }
    atexit(take_blame);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM); // A supervisor that is killed outright leaves no orphan.
#endif
}

bool guard_start(double timeout, Error *error) {
    if (board) {
        return true;
    }
    Board *shared =
        mmap(NULL, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int ends[2];
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL); // If it came ignored, the child's status would be lost.
    pid_t child = shared != MAP_FAILED && pipe(ends) == 0 ? fork() : -1;
    if (child < 0) {
        return fail_with_errno(error, "--plugin", "start a process");
    }
    close(ends[child == 0 ? 0 : 1]);
    if (child > 0) {
        supervise(child, shared, ends[0], timeout);
    }
    board = shared;
    news = ends[1];
    fcntl(news, F_SETFD, FD_CLOEXEC);
    become_worker();
    return true;
}

void guard_announce_temporary(const char *path) {
    if (board && write(news, path, strlen(path) + 1) < 0) {
        notice("%s will be left behind if a plug-in crashes", path);
    }
}

// The handler cannot run on a stack that has overflowed. A sanitizer brings a spare of its own.
static void lend_signal_stack(unsigned index) {
    stack_t old;
    lent_signal_stack = sigaltstack(NULL, &old) == 0 && (old.ss_flags & SS_DISABLE);
    if (lent_signal_stack) {
        if (!signal_stacks[index]) {
            signal_stacks[index] = allocate(SIGNAL_STACK_BYTES, 1);
        }
        sigaltstack(&(stack_t){.ss_sp = signal_stacks[index], .ss_size = SIGNAL_STACK_BYTES}, NULL);
    }
}

static Activity *take_activity(void) {
    for (unsigned i = 0; i < MAX_ACTIVITIES; i++) {
        if (!atomic_exchange(&board->activities[i].taken, true)) {
            for (unsigned used = board->used;
                 used <= i && !atomic_compare_exchange_weak(&board->used, &used, i + 1);) {
            }
            lend_signal_stack(i);
            return &board->activities[i];
        }
    }
    return NULL;
}

void guard_enter(const char *culprit, const char *format, ...) {
    if (board && !current) {
        current = take_activity();
    }
    if (!current) {
        return;
    }
    snprintf(current->culprit, ACTIVITY_TEXT, "%s", culprit ? culprit : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current->what, ACTIVITY_TEXT, format, arguments);
    va_end(arguments);
    guard_progress(NO_TICK);
}

void guard_progress(uint32_t tick) {
    Activity *activity = current;
    if (activity) {
        atomic_store_explicit(&activity->beats, activity->beats + 1, memory_order_relaxed);
        atomic_store_explicit(&activity->tick, tick, memory_order_relaxed);
        atomic_store_explicit(&activity->paused, false, memory_order_relaxed);
    }
}

void guard_pause(void) {
    if (current) {
        atomic_store_explicit(&current->paused, true, memory_order_relaxed);
    }
}

void guard_leave(void) {
    if (current) {
        if (lent_signal_stack) {
            sigaltstack(&(stack_t){.ss_flags = SS_DISABLE, .ss_size = SIGNAL_STACK_BYTES}, NULL);
        }
        current->taken = false;
        current = NULL;
    }
}

void guard_finish(ExitStatus status) {
    if (board) {
        board->status = (int)status;
        board->finished = true;
        guard_enter(NULL, "while unloading"); // A plug-in's destructors are still to run.
    }
}
