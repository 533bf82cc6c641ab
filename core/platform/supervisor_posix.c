#include "platform/posix.h"

#include "platform/supervisor_posix.h"
#include "support/alloc.h"
#include "support/text.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOOK_MILLISECONDS = 50 };

typedef struct Watch {
    Board *board;
    Text temporaries;
    // Time is counted in looks, so that a job which was suspended has not hung.
    unsigned beats[MAX_ACTIVITIES], still_looks[MAX_ACTIVITIES];
    Activity *hung;
} Watch;

static pid_t supervised;
static volatile sig_atomic_t interruption;

static void pass_on(int number) {
    interruption = number;
    kill(supervised, number);
}

static void pass_interruptions_on(void) {
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = pass_on;
            sigaction(signals[i], &action, NULL);
        }
    }
}

// A plug-in may have written over the board.
static unsigned activity_count(Board *board) {
    unsigned used = board->used;
    return used < MAX_ACTIVITIES ? used : MAX_ACTIVITIES;
}

static void look_for_hang(Watch *watch, double timeout) {
    for (unsigned i = 0; timeout > 0 && !watch->hung && i < activity_count(watch->board); i++) {
        Activity *activity = &watch->board->activities[i];
        unsigned beats = activity->beats;
        bool still = activity->taken && !activity->paused && beats == watch->beats[i];
        watch->beats[i] = beats;
        watch->still_looks[i] = still ? watch->still_looks[i] + 1 : 0;
        if (watch->still_looks[i] * (LOOK_MILLISECONDS / 1000.0) >= timeout) {
            watch->hung = activity;
        }
    }
}

// False if there was none within the time. Stops listening once the pipe has closed.
static bool read_news(Watch *watch, struct pollfd *news, int milliseconds) {
    if (poll(news, 1, milliseconds) <= 0) {
        return false;
    }
    char bytes[4096];
    ssize_t count = read(news->fd, bytes, sizeof bytes);
    if (count > 0) {
        text_append(&watch->temporaries, bytes, (size_t)count);
    } else if (count == 0 || errno != EINTR) {
        news->fd = -1;
    }
    return true;
}

static int await_child(Watch *watch, int descriptor, double timeout) {
    struct pollfd news = {.fd = descriptor, .events = POLLIN};
    int status = 0;
    // The pipe closes just before the child can be collected, so the waits that follow are short.
    for (int waited = 0; waitpid(supervised, &status, WNOHANG) == 0;) {
        int milliseconds = news.fd < 0 ? 1 : LOOK_MILLISECONDS;
        waited += read_news(watch, &news, milliseconds) ? 0 : milliseconds;
        if (waited >= LOOK_MILLISECONDS) {
            waited = 0;
            look_for_hang(watch, timeout);
        }
        if (watch->hung) {
            kill(supervised, SIGKILL);
        }
    }
    while (read_news(watch, &news, 0)) {
    }
    return status;
}

// Those that were completed have other names by now.
static void remove_temporaries(const Text *paths) {
    for (size_t at = 0; at < paths->length; at += strlen(paths->bytes + at) + 1) {
        unlink(paths->bytes + at);
    }
}

static void report_activity(Activity *activity, const char *event) {
    Text line = {0};
    if (activity->culprit[0]) {
        text_printf(&line, "plug-in %.*s", ACTIVITY_TEXT, activity->culprit);
    } else {
        text_add(&line, "heel or a plug-in");
    }
    text_printf(&line, " %s %.*s", event, ACTIVITY_TEXT, activity->what);
    if (activity->tick != NO_TICK) {
        text_printf(&line, ", on tick %u", (unsigned)activity->tick);
    }
    notice("%s", line.bytes);
    text_free(&line);
}

static unsigned report_activities(Board *board, bool only_at_fault, const char *event) {
    unsigned reported = 0;
    for (unsigned i = 0; i < activity_count(board); i++) {
        Activity *activity = &board->activities[i];
        if (activity->taken && (activity->at_fault || !only_at_fault)) {
            report_activity(activity, event);
            reported++;
        }
    }
    return reported;
}

static void report_death(Board *board, int status) {
    char event[128];
    if (WIFSIGNALED(status)) {
        snprintf(event, sizeof event, "crashed (%s)", strsignal(WTERMSIG(status)));
    } else {
        snprintf(event, sizeof event, "ended the process (status %d)", WEXITSTATUS(status));
    }
    if (report_activities(board, true, event) > 0) {
        return;
    }
    unsigned suspects = report_activities(board, false, event);
    if (suspects == 0) {
        notice("heel or a plug-in %s between cases", event);
    } else if (suspects > 1) {
        notice("only one of those is at fault; --jobs 1 tells which");
    }
}

_Noreturn void supervise(pid_t child, Board *board, int news, double timeout) {
    supervised = child;
    pass_interruptions_on();
    Watch watch = {.board = board};
    int status = await_child(&watch, news, timeout);
    remove_temporaries(&watch.temporaries);
    if (board->finished && WIFEXITED(status) && WEXITSTATUS(status) == board->status) {
        _exit(board->status);
    }
    if (interruption) {
        signal(interruption, SIG_DFL);
        raise(interruption);
    }
    if (watch.hung) {
        char event[128];
        snprintf(event, sizeof event, "hung for %g s (see --plugin-timeout)", timeout);
        report_activity(watch.hung, event);
    } else {
        report_death(board, status);
    }
    _exit(EXIT_TROUBLE);
}
