// The guard splits the program in two: a child that does the work, and a supervisor that outlives
// whatever a plug-in does to it, even _exit. This is the memory that they share.
#ifndef HEEL_PLATFORM_SUPERVISOR_POSIX_H
#define HEEL_PLATFORM_SUPERVISOR_POSIX_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { MAX_ACTIVITIES = 1088, ACTIVITY_TEXT = 512 }; // More than --jobs allows threads.
#define NO_TICK UINT32_MAX

typedef struct Activity {
    atomic_bool taken, paused;
    atomic_bool at_fault; // Its thread got a fatal signal or called exit.
    atomic_uint beats;    // Changes with any progress.
    atomic_uint tick;
    char culprit[ACTIVITY_TEXT];
    char what[ACTIVITY_TEXT];
} Activity;

typedef struct Board {
    atomic_uint used; // No activity from this index on has ever been taken.
    atomic_bool finished;
    atomic_int status; // What main returned, once `finished`.
    Activity activities[MAX_ACTIVITIES];
} Board;

// Waits for the child and exits. The child writes each temporary file's path, with its NUL, to
// the pipe that `news` reads.
_Noreturn void supervise(pid_t child, Board *board, int news, double timeout);

#endif
