// Loaded with LD_PRELOAD, it numbers heel's allocations or its steps on the disk, and spoils one.
//   SHIM_FAULT  memory: the allocation fails. disk: the step fails, as on a full disk.
//               kill: the process is killed before the step. meanwhile: SHIM_COMMAND runs first.
//   SHIM_AT     The number of the one to spoil, from 1.
//   SHIM_LOG    A file that gets a line for each: its number, and the address that called.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
#define _GNU_SOURCE

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The function that this library's function of that name hides.
#define REAL(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))
#define CALLER __builtin_return_address(0)

static const char *fault = "";
static unsigned long spoiled;
static atomic_ulong count;
static int log_file = -1;
static _Thread_local bool in_sanitizer __attribute__((tls_model("initial-exec")));

static bool fault_is(const char *name) {
    return strcmp(fault, name) == 0;
}

static bool is_due(const void *caller) {
    unsigned long number = ++count;
    if (log_file >= 0) {
        char line[64];
        int length = snprintf(line, sizeof line, "%lu %p\n", number, caller);
        if (write(log_file, line, (size_t)length) != length) {
            abort();
        }
    }
    return number == spoiled;
}

static bool allocation_fails(const void *caller) {
    if (!fault_is("memory") || in_sanitizer || !is_due(caller)) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

static bool step_fails(const void *caller) {
    if (fault_is("") || fault_is("memory") || !is_due(caller)) {
        return false;
    }
    if (fault_is("kill")) {
        raise(SIGKILL);
    }
    if (fault_is("meanwhile") && system(getenv("SHIM_COMMAND")) != 0) {
        abort();
    }
    errno = ENOSPC;
    return fault_is("disk");
}

typedef void Code(void);
int __libc_start_main(Code *program, int argc, char **argv, Code *a, Code *b, Code *c, void *stack);

// Counting starts here, since no program can answer for its libraries' constructors.
int __libc_start_main(Code *program, int argc, char **argv, Code *a, Code *b, Code *c,
                      void *stack) {
    const char *log = getenv("SHIM_LOG"), *at = getenv("SHIM_AT"), *name = getenv("SHIM_FAULT");
    log_file = log ? open(log, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND, S_IRUSR | S_IWUSR) : -1;
    spoiled = at ? strtoul(at, NULL, 10) : 0;
    unsetenv("LD_PRELOAD");
    fault = name ? name : "";
    return REAL(__libc_start_main)(program, argc, argv, a, b, c, stack);
}

// Only AddressSanitizer calls this, as each thread starts, and it aborts if an allocation fails.
int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) {
    in_sanitizer = true;
    int result = REAL(pthread_getattr_np)(thread, attributes);
    in_sanitizer = false;
    return result;
}

void *malloc(size_t size) {
    return allocation_fails(CALLER) ? NULL : REAL(malloc)(size);
}

void *calloc(size_t items, size_t size) {
    return allocation_fails(CALLER) ? NULL : REAL(calloc)(items, size);
}

void *realloc(void *memory, size_t size) {
    return allocation_fails(CALLER) ? NULL : REAL(realloc)(memory, size);
}

int mkdir(const char *path, mode_t mode) {
    return step_fails(CALLER) ? -1 : REAL(mkdir)(path, mode);
}

FILE *fopen(const char *path, const char *mode) {
    return mode[0] == 'w' && step_fails(CALLER) ? NULL : REAL(fopen)(path, mode);
}

// The C library's own calls to write cannot be caught, but this comes just before the last of them.
int fflush(FILE *file) {
    return file && file != stdout && step_fails(CALLER) ? EOF : REAL(fflush)(file);
}

int fsync(int file) {
    return step_fails(CALLER) ? -1 : REAL(fsync)(file);
}

int rename(const char *from, const char *to) {
    return step_fails(CALLER) ? -1 : REAL(rename)(from, to);
}

int remove(const char *path) {
    return step_fails(CALLER) ? -1 : REAL(remove)(path);
}
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
