#include "support/text.h"

#include "support/alloc.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void text_append(Text *text, const void *bytes, size_t length) {
    text->bytes = reserve(text->bytes, &text->capacity, text->length + length + 1, 1);
    if (length > 0) {
        memcpy(text->bytes + text->length, bytes, length);
    }
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string) {
    text_append(text, string, strlen(string));
}

static void text_vprintf(Text *text, const char *format, va_list arguments) {
    enum { USUAL_LENGTH = 128 };
    size_t length = USUAL_LENGTH;
    size_t room = 0;
    while (length >= room) {
        text->bytes = reserve(text->bytes, &text->capacity, text->length + length + 1, 1);
        room = text->capacity - text->length;
        va_list copy;
        va_copy(copy, arguments);
        int written = vsnprintf(text->bytes + text->length, room, format, copy);
        va_end(copy);
        if (written < 0) {
            out_of_memory();
        }
        length = (size_t)written;
    }
    text->length += length;
}

void text_printf(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

char *format_text(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.bytes;
}

bool ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(string + length - suffix_length, suffix) == 0;
}

bool glob_matches(const char *pattern, const char *string) {
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*string != '\0') {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = string;
        } else if (*pattern == '?' || *pattern == *string) {
            pattern++;
            string++;
        } else if (after_star) {
            pattern = after_star;
            string = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

void make_printable(char *string) {
    for (unsigned char *byte = (unsigned char *)string; *byte != 0; byte++) {
        bool starts_c1_control = byte[0] == 0xC2 && byte[1] >= 0x80 && byte[1] <= 0x9F;
        if (starts_c1_control) {
            byte[1] = '?';
        }
        if (starts_c1_control || *byte < 0x20 || *byte == 0x7F) {
            *byte = '?';
        }
    }
}
