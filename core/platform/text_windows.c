#include "platform/win32.h"

#include "support/alloc.h"
#include "support/text.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <wchar.h>

// A folder's name must leave room for a file's name of 8.3 characters.
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13 };

char *utf8_of(const wchar_t *text) {
    DWORD code = GetLastError();
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *bytes = allocate((size_t)size, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, size, NULL, NULL);
    SetLastError(code);
    return bytes;
}

static wchar_t *wide_of(const char *text) {
    int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = allocate((size_t)size, sizeof(wchar_t));
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

static wchar_t *full_path(const char *path) {
    wchar_t *given = wide_of(path);
    DWORD size = GetFullPathNameW(given, 0, NULL, NULL);
    wchar_t *full = allocate(size, sizeof(wchar_t)); // Empty, and so never found, if it has none.
    GetFullPathNameW(given, size, full, NULL);
    free(given);
    return full;
}

static wchar_t *with_long_prefix(const wchar_t *full) {
    bool is_share = full[0] == L'\\';
    const wchar_t *prefix = is_share ? L"\\\\?\\UNC" : L"\\\\?\\";
    wchar_t *path = allocate(wcslen(prefix) + wcslen(full) + 1, sizeof(wchar_t));
    wmemcpy(path, prefix, wcslen(prefix));
    wmemcpy(path + wcslen(prefix), full + is_share, wcslen(full + is_share));
    return path;
}

wchar_t *wide_path(const char *path) {
    DWORD code = GetLastError();
    wchar_t *full = full_path(path);
    if (wcslen(full) > LONGEST_PLAIN_PATH && wcsncmp(full, L"\\\\?\\", 4) != 0) {
        wchar_t *plain = full;
        full = with_long_prefix(plain);
        free(plain);
    }
    SetLastError(code);
    return full;
}

char *describe_error(DWORD code) {
    wchar_t text[512];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                                      FORMAT_MESSAGE_MAX_WIDTH_MASK,
                                  NULL, code, 0, text, COUNT_OF(text), NULL);
    while (length > 0 && wcschr(L". \r\n", text[length - 1])) {
        text[--length] = L'\0';
    }
    return length > 0 ? utf8_of(text) : format_text("error %lu", code);
}

bool fail_with_last_error(Error *error, const char *path, const char *action) {
    char *cause = describe_error(GetLastError());
    error_set(error, EXIT_TROUBLE, path, 0, "cannot %s: %s", action, cause);
    free(cause);
    return false;
}

FILE *stream_of_handle(HANDLE handle, const char *mode) {
    int descriptor = _open_osfhandle((intptr_t)handle, mode[0] == 'r' ? _O_RDONLY : _O_WRONLY);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
    if (!stream) {
        out_of_memory(); // Or of room in the C library's table of files.
    }
    return stream;
}
