#include "platform/win32.h"

#include "platform/port.h"

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

// A virus scanner or an indexer holds a file for a moment after it has been written.
enum { REPLACE_TRIES = 40, REPLACE_WAIT_MILLISECONDS = 50 };

// Has Windows remove the file once it is closed, however the process ends.
static bool set_doomed(HANDLE handle, bool doomed) {
    FILE_DISPOSITION_INFO disposition = {doomed};
    return SetFileInformationByHandle(handle, FileDispositionInfo, &disposition,
                                      sizeof disposition);
}

// Some file servers take no more writes to a file that is doomed.
static bool is_local(const wchar_t *path) {
    wchar_t volume[MAX_PATH];
    return GetVolumePathNameW(path, volume, MAX_PATH) && GetDriveTypeW(volume) != DRIVE_REMOTE;
}

static bool open_temporary(Output *output, Error *error) {
    bool has_folder = output_make_folder(output, error);
    while (has_folder && !output->file) {
        char *path = output_temporary_path(output);
        wchar_t *wide = wide_path(path);
        HANDLE handle = CreateFileW(wide, GENERIC_WRITE | DELETE, 0, NULL, CREATE_NEW, 0, NULL);
        if (handle != INVALID_HANDLE_VALUE) {
            set_doomed(handle, is_local(wide));
            output->file = stream_of_handle(handle, "wb");
            output->temporary_path = path;
        } else {
            has_folder = GetLastError() == ERROR_FILE_EXISTS ||
                         fail_with_last_error(error, output->path, "write the file");
            free(path);
        }
        free(wide);
    }
    return output->file != NULL;
}

static bool open_device(Output *output, const wchar_t *device, Error *error) {
    HANDLE handle = CreateFileW(device, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                                OPEN_EXISTING, 0, NULL);
    if (handle == INVALID_HANDLE_VALUE) {
        return fail_with_last_error(error, output->path, "write the file");
    }
    output->file = stream_of_handle(handle, "wb");
    return true;
}

bool output_open_path(Output *output, Error *error) {
    wchar_t *wide = wide_path(output->path);
    bool is_device = wcsncmp(wide, L"\\\\.\\", 4) == 0; // NUL, CON or a named pipe.
    bool opened = is_device ? open_device(output, wide, error) : open_temporary(output, error);
    free(wide);
    return opened;
}

static bool fail_to_write(const Output *output, Error *error) {
    return FAIL_SYSTEM(error, output->path, "cannot write the file: %s", strerror(errno));
}

static bool keep_temporary(const Output *output, Error *error) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives handles as integers.
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(output->file));
    if (!FlushFileBuffers(handle)) {
        return fail_with_last_error(error, output->path, "write the file");
    }
    set_doomed(handle, false); // If this fails, so does the move.
    return true;
}

static bool is_held_by_another(void) {
    return GetLastError() == ERROR_SHARING_VIOLATION || GetLastError() == ERROR_ACCESS_DENIED;
}

static bool move_into_place(Output *output, Error *error) {
    wchar_t *from = wide_path(output->temporary_path);
    wchar_t *to = wide_path(output->path);
    bool moved = false;
    for (int tries = 1; !moved; tries++) {
        moved = MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
        if (!moved && (tries == REPLACE_TRIES || !is_held_by_another())) {
            fail_with_last_error(error, output->path, "replace the file");
            break;
        }
        Sleep(moved ? 0 : REPLACE_WAIT_MILLISECONDS);
    }
    free(from);
    free(to);
    return moved;
}

bool output_commit(Output *output, Error *error) {
    bool written = (output_flush_stream(output) || fail_to_write(output, error)) &&
                   (!output->temporary_path || keep_temporary(output, error)) &&
                   (output_close_stream(output) || fail_to_write(output, error)) &&
                   (!output->temporary_path || move_into_place(output, error));
    output_discard(output);
    return written;
}

void output_discard(Output *output) {
    output_close_stream(output);
    if (output->temporary_path) {
        wchar_t *wide = wide_path(output->temporary_path);
        DeleteFileW(wide); // It is gone already if it was doomed or moved.
        free(wide);
    }
    free(output->temporary_path);
    free(output->path);
    *output = (Output){0};
}
