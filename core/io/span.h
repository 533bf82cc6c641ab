// A piece of a text that something else owns.
#ifndef HEEL_IO_SPAN_H
#define HEEL_IO_SPAN_H

#include <stdbool.h>
#include <string.h>

typedef struct Span {
    const char *start, *end;
} Span;

enum { SPAN_MAX_SHOWN = 60 };

// The arguments of "%.*s" for a span in a message.
#define SPAN_SHOWN(span) \
    (int)(span_length(span) < SPAN_MAX_SHOWN ? span_length(span) : SPAN_MAX_SHOWN), (span).start

static inline Span span_of(const char *string) {
    return (Span){string, string + strlen(string)};
}

static inline size_t span_length(Span span) {
    return (size_t)(span.end - span.start);
}

static inline bool span_is_empty(Span span) {
    return span.start == span.end;
}

static inline bool span_equals(Span span, const char *string) {
    return strlen(string) == span_length(span) && memcmp(span.start, string, strlen(string)) == 0;
}

// `lower` is in lower case.
static inline bool span_equals_any_case(Span span, const char *lower) {
    for (const char *at = span.start; at < span.end; at++, lower++) {
        if (*lower == '\0' || (*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at) != *lower) {
            return false;
        }
    }
    return *lower == '\0';
}

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline Span span_trim(Span span) {
    while (span.start < span.end && is_blank(*span.start)) {
        span.start++;
    }
    while (span.start < span.end && is_blank(span.end[-1])) {
        span.end--;
    }
    return span;
}

// Takes the first run of bytes that are not blank off `rest`; empty if there is none.
static inline Span span_take_word(Span *rest) {
    const char *at = rest->start;
    while (at < rest->end && is_blank(*at)) {
        at++;
    }
    const char *start = at;
    while (at < rest->end && !is_blank(*at)) {
        at++;
    }
    rest->start = at;
    return (Span){start, at};
}

#endif
