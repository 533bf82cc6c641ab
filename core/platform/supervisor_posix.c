#include "platform/posix.h"

#include "support/alloc.h"
#include "support/text.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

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

// False if there was none within the time. Stops listening once the pipe has closed.
static bool read_news(Text *temporaries, struct pollfd *news, int milliseconds) {
    if (poll(news, 1, milliseconds) <= 0) {
        return false;
    }
    char bytes[4096];
    ssize_t count = read(news->fd, bytes, sizeof bytes);
    if (count > 0) {
        text_append(temporaries, bytes, (size_t)count);
    } else if (count == 0 || errno != EINTR) {
        news->fd = -1;
    }
    return true;
}

static int await_child(Watch *watch, int descriptor, Text *temporaries) {
    struct pollfd news = {.fd = descriptor, .events = POLLIN};
    int status = 0;
    // The pipe closes just before the child can be collected, so the waits that follow are short.
    for (int waited = 0; waitpid(supervised, &status, WNOHANG) == 0;) {
        int milliseconds = news.fd < 0 ? 1 : LOOK_MILLISECONDS;
        waited += read_news(temporaries, &news, milliseconds) ? 0 : milliseconds;
        if (waited >= LOOK_MILLISECONDS) {
            waited = 0;
            watch_look_for_hang(watch);
        }
        if (watch->hung) {
            kill(supervised, SIGKILL);
        }
    }
    while (read_news(temporaries, &news, 0)) {
    }
    return status;
}

// Those that were completed have other names by now.
static void remove_temporaries(const Text *paths) {
    for (size_t at = 0; at < paths->length; at += strlen(paths->bytes + at) + 1) {
        unlink(paths->bytes + at);
    }
}

_Noreturn void supervise(pid_t child, Board *board, int news, double timeout) {
    supervised = child;
    pass_interruptions_on();
    Watch watch = {.board = board, .timeout = timeout};
    Text temporaries = {0};
    int status = await_child(&watch, news, &temporaries);
    remove_temporaries(&temporaries);
    if (board->finished && WIFEXITED(status) && WEXITSTATUS(status) == board->status) {
        _exit(board->status);
    }
    if (interruption) {
        signal(interruption, SIG_DFL);
        raise(interruption);
    }
    const char *crash = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : NULL;
    watch_report(&watch, crash, WEXITSTATUS(status));
    _exit(EXIT_TROUBLE);
}
