// The guard splits the program in two: a child that does the work, and a supervisor that outlives
// whatever a plug-in does to it, even _exit. This is the memory that they share.
#ifndef HEEL_PLATFORM_BOARD_H
#define HEEL_PLATFORM_BOARD_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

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

// The child's side, in guard.c.

// From now on this process reports to that board.
void board_join(Board *shared);
// NULL in any process but a guarded child.
Board *board_joined(void);
// Safe in a signal handler.
void board_take_blame(void);

// Each system supplies these, so that a thread can take the blame for overflowing its stack.
void spare_stack_lend(unsigned activity);
void spare_stack_return(void);

// The supervisor's side, in watch.c.

enum { LOOK_MILLISECONDS = 50 };

typedef struct Watch {
    Board *board;
    double timeout;
    // Time is counted in looks, so that a job which was suspended has not hung.
    unsigned beats[MAX_ACTIVITIES], still_looks[MAX_ACTIVITIES];
    Activity *hung;
} Watch;

void watch_look_for_hang(Watch *watch);
// Says what the child was doing when it hung, or else when it crashed or ended with that status.
// `crash` is NULL, or such as "Segmentation fault".
void watch_report(Watch *watch, const char *crash, int status);

#endif
