// How the harness fails: a function returns false and leaves a message for the user in an Error.
#ifndef HEEL_SUPPORT_ERROR_H
#define HEEL_SUPPORT_ERROR_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// To GCC on Windows, "printf" is Microsoft's, which lacks %zu. MinGW links its own.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_index) \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

typedef enum ExitStatus {
    EXIT_PASSED = 0,
    EXIT_GATE_FAILED = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_TROUBLE = 3, // I/O, memory and the like.
} ExitStatus;

typedef struct Error {
    ExitStatus status;
    char message[2048];
} Error;

// Records "path:line: message". A NULL path or a line of 0 is left out.
void error_set(Error *error, ExitStatus status, const char *path, uint32_t line, const char *format,
               ...) PRINTF_LIKE(5);

// For `return FAIL_...(...)`. Macros, so that the analyser sees the false.
#define FAIL_AT(error, path, line, ...) \
    (error_set(error, EXIT_BAD_INPUT, path, line, __VA_ARGS__), false)
#define FAIL_USAGE(error, ...) FAIL_AT(error, NULL, 0, __VA_ARGS__)
#define FAIL_SYSTEM(error, path, ...) (error_set(error, EXIT_TROUBLE, path, 0, __VA_ARGS__), false)

// Prints a line whose control characters are made harmless.
void print_harmless_line(FILE *out, const char *prefix, const char *format, va_list arguments);

// Prints "heel: message" on standard error in that way.
void notice(const char *format, ...) PRINTF_LIKE(1);

#endif
