#include "platform/win32.h"

#include "platform/port.h"
#include "platform/system.h"

#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <shellapi.h>
#include <stdlib.h>

static UINT shell_code_page;

static void restore_code_page(void) {
    SetConsoleOutputCP(shell_code_page);
}

static void prepare_streams(void) {
    FILE *const streams[] = {stdin, stdout, stderr};
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        _setmode(_fileno(streams[i]), _O_BINARY);
    }
    shell_code_page = GetConsoleOutputCP();
    if (shell_code_page != 0 && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_code_page);
    }
}

// main's words are in the user's code page, which has lost whatever it cannot spell.
char **program_start(char **argv) {
    (void)argv;
    static Strings words;
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    if (!wide) {
        out_of_memory();
    }
    for (int i = 0; i < count; i++) {
        ARRAY_PUSH(&words, utf8_of(wide[i]));
    }
    ARRAY_PUSH(&words, NULL);
    LocalFree(wide);
    prepare_streams();
    return words.items;
}

uint32_t core_count(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    uint32_t count = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    for (; allowed != 0; allowed &= allowed - 1) {
        count++;
    }
    // There is no mask for a process that spans several groups of processors.
    return count > 0 ? count : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

struct Thread {
    HANDLE handle;
    void *context;
    void (*function)(void *context);
    bool returned;
};

static unsigned __stdcall run_thread(void *argument) {
    Thread *thread = argument;
    thread->function(thread->context);
    thread->returned = true;
    return 0;
}

Thread *thread_start(void (*function)(void *context), void *context) {
    Thread *thread = allocate(1, sizeof(Thread));
    thread->function = function;
    thread->context = context;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives handles as integers.
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    if (thread->handle) {
        return thread;
    }
    free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    if (!thread->returned) { // As after ExitThread, or a stack overflow under Wine.
        notice("a thread was ended in the middle of its work");
        TerminateProcess(GetCurrentProcess(), EXIT_TROUBLE);
    }
    CloseHandle(thread->handle);
    free(thread);
}

uint32_t process_number(void) {
    return GetCurrentProcessId();
}

// Both are ready for use when zeroed.
struct Mutex {
    SRWLOCK lock;
    CONDITION_VARIABLE woken;
};

Mutex *mutex_create(void) {
    return allocate(1, sizeof(Mutex));
}

void mutex_lock(Mutex *mutex) {
    AcquireSRWLockExclusive(&mutex->lock);
}

void mutex_unlock(Mutex *mutex) {
    ReleaseSRWLockExclusive(&mutex->lock);
}

void mutex_wait(Mutex *mutex) {
    SleepConditionVariableSRW(&mutex->woken, &mutex->lock, INFINITE, 0);
}

void mutex_wake_all(Mutex *mutex) {
    WakeAllConditionVariable(&mutex->woken);
}

void mutex_destroy(Mutex *mutex) {
    free(mutex);
}

uint64_t clock_nanoseconds(void) {
    const uint64_t nanoseconds_per_second = 1000000000;
    LARGE_INTEGER now;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    uint64_t counts = (uint64_t)now.QuadPart;
    uint64_t rate = (uint64_t)frequency.QuadPart;
    return counts / rate * nanoseconds_per_second + counts % rate * nanoseconds_per_second / rate;
}

// Only a console that takes escape sequences counts. _isatty would say yes even to NUL.
bool is_terminal(FILE *stream) {
    HANDLE handle = GetStdHandle(stream == stdin    ? STD_INPUT_HANDLE
                                 : stream == stdout ? STD_OUTPUT_HANDLE
                                                    : STD_ERROR_HANDLE);
    DWORD mode = 0;
    bool is_standard = stream == stdin || stream == stdout || stream == stderr;
    return is_standard && GetConsoleMode(handle, &mode) &&
           (stream == stdin || SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING));
}
