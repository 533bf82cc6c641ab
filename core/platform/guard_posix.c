#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): asks for MAP_ANONYMOUS.
#include "platform/posix.h"

#include "platform/guard.h"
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

static int news = -1;
static char *signal_stacks[MAX_ACTIVITIES];
static _Thread_local bool lent_signal_stack;

// The handler has been reset, so the signal then ends the process, with a core file if enabled.
static void take_blame_for_signal(int number) {
    board_take_blame();
    raise(number);
}

static void become_worker(void) {
    struct sigaction action = {.sa_handler = take_blame_for_signal,
                               .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND)};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        sigaction(fatal_signals[i], &action, NULL);
    }
    atexit(board_take_blame);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM); // A supervisor that is killed outright leaves no orphan.
#endif
}

bool guard_start(double timeout, Error *error) {
    if (board_joined()) {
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
    board_join(shared);
    news = ends[1];
    fcntl(news, F_SETFD, FD_CLOEXEC);
    become_worker();
    return true;
}

void guard_announce_temporary(const char *path) {
    if (board_joined() && write(news, path, strlen(path) + 1) < 0) {
        notice("%s will be left behind if a plug-in crashes", path);
    }
}

// The handler cannot run on a stack that has overflowed. A sanitizer brings a spare of its own.
void spare_stack_lend(unsigned activity) {
    stack_t old;
    lent_signal_stack = sigaltstack(NULL, &old) == 0 && (old.ss_flags & SS_DISABLE);
    if (lent_signal_stack) {
        if (!signal_stacks[activity]) {
            signal_stacks[activity] = allocate(SIGNAL_STACK_BYTES, 1);
        }
        sigaltstack(&(stack_t){.ss_sp = signal_stacks[activity], .ss_size = SIGNAL_STACK_BYTES},
                    NULL);
    }
}

void spare_stack_return(void) {
    if (lent_signal_stack) {
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE, .ss_size = SIGNAL_STACK_BYTES}, NULL);
    }
}
