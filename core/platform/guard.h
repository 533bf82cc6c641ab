// Survives plug-ins. Once the guard has started, a crash, a hang or an early exit removes the
// unfinished files, names the activity under way and ends the program with status 3.
#ifndef HEEL_PLATFORM_GUARD_H
#define HEEL_PLATFORM_GUARD_H

#include "support/error.h"

// Call it while there is one thread and no output is open. An activity hangs when it makes no
// progress for `timeout` seconds; 0 waits for ever. Later calls do nothing. Windows runs the
// program again up to this call, so nothing may have been read from a stream or written before it.
bool guard_start(double timeout, Error *error);

// This thread starts an activity, such as "in case town/dogs/walk-1". They do not nest.
// `culprit` is the plug-in that it is expected to run, or NULL.
void guard_enter(const char *culprit, const char *format, ...) PRINTF_LIKE(2);
// The activity has got as far as this tick.
void guard_progress(uint32_t tick);
// The activity waits for something else, and cannot hang before its next progress.
void guard_pause(void);
// Started or not, the guard ends the program with status 3 if the culprit has changed how this
// thread rounds or prints numbers.
void guard_leave(void);

// The program is about to return `status` from main. Any other way out is a failure.
void guard_finish(ExitStatus status);

#endif
