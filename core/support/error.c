#include "support/error.h"

#include "support/text.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *error, ExitStatus status, const char *path, uint32_t line, const char *format,
               ...) {
    // Formatted apart first, so that the old message may be one of the arguments.
    char cause[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    error->status = status;
    if (path && line > 0) {
        snprintf(error->message, sizeof error->message, "%.1000s:%u: %s", path, line, cause);
    } else if (path) {
        snprintf(error->message, sizeof error->message, "%.1000s: %s", path, cause);
    } else {
        snprintf(error->message, sizeof error->message, "%s", cause);
    }
}

void print_harmless_line(FILE *out, const char *prefix, const char *format, va_list arguments) {
    char line[4096];
    vsnprintf(line, sizeof line, format, arguments);
    make_printable(line);
    fprintf(out, "%s%s\n", prefix, line);
}

void notice(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_harmless_line(stderr, "heel: ", format, arguments);
    va_end(arguments);
}
