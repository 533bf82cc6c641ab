#include "platform/board.h"
#include "support/text.h"

// A plug-in may have written over the board.
static unsigned activity_count(Board *board) {
    unsigned used = board->used;
    return used < MAX_ACTIVITIES ? used : MAX_ACTIVITIES;
}

void watch_look_for_hang(Watch *watch) {
    double timeout = watch->timeout;
    for (unsigned i = 0; timeout > 0 && !watch->hung && i < activity_count(watch->board); i++) {
        Activity *activity = &watch->board->activities[i];
        unsigned beats = activity->beats;
        bool still = activity->taken && !activity->paused && beats == watch->beats[i];
        watch->beats[i] = beats;
        watch->still_looks[i] = still ? watch->still_looks[i] + 1 : 0;
        if (watch->still_looks[i] * (LOOK_MILLISECONDS / 1000.0) >= timeout) {
            watch->hung = activity;
        }
    }
}

static void report_activity(Activity *activity, const char *event) {
    Text line = {0};
    if (activity->culprit[0]) {
        text_printf(&line, "plug-in %.*s", ACTIVITY_TEXT, activity->culprit);
    } else {
        text_add(&line, "heel or a plug-in");
    }
    text_printf(&line, " %s %.*s", event, ACTIVITY_TEXT, activity->what);
    if (activity->tick != NO_TICK) {
        text_printf(&line, ", on tick %u", (unsigned)activity->tick);
    }
    notice("%s", line.bytes);
    text_free(&line);
}

static unsigned report_activities(Board *board, bool only_at_fault, const char *event) {
    unsigned reported = 0;
    for (unsigned i = 0; i < activity_count(board); i++) {
        Activity *activity = &board->activities[i];
        if (activity->taken && (activity->at_fault || !only_at_fault)) {
            report_activity(activity, event);
            reported++;
        }
    }
    return reported;
}

static void report_death(Board *board, const char *event) {
    if (report_activities(board, true, event) > 0) {
        return;
    }
    unsigned suspects = report_activities(board, false, event);
    if (suspects == 0) {
        notice("heel or a plug-in %s between cases", event);
    } else if (suspects > 1) {
        notice("only one of those is at fault; --jobs 1 tells which");
    }
}

void watch_report(Watch *watch, const char *crash, int status) {
    char event[128];
    if (watch->hung) {
        snprintf(event, sizeof event, "hung for %g s (see --plugin-timeout)", watch->timeout);
        report_activity(watch->hung, event);
        return;
    }
    if (crash) {
        snprintf(event, sizeof event, "crashed (%s)", crash);
    } else {
        snprintf(event, sizeof event, "ended the process (status %d)", status);
    }
    report_death(watch->board, event);
}
