#include "io/recording_assembly.h"

#include "io/paths.h"
#include "math/vec3.h"

#include <stdlib.h>

enum { MAX_LABEL_LENGTH = 200, MAX_HOURS = 12, SECONDS_IN_HOUR = 3600 };

typedef struct Draft {
    ARRAY(HeelSample) samples;
    ARRAY(HeelEvent) events;
    Fixed start;
    bool has_yaw;
    uint32_t latest_line;
} Draft;

#define FAIL_ROW(...) FAIL_AT(error, assembly->path, row->line, __VA_ARGS__)

// Ids and events end up on single lines of goldens, traces and the terminal.
static bool check_label(const Assembly *assembly, const RecordedRow *row, const char *what,
                        Span label, Error *error) {
    for (const char *at = label.start; at < label.end; at++) {
        if ((unsigned char)*at < ' ' || *at == '\x7f') {
            return FAIL_ROW("the %s holds a line break or another control character", what);
        }
    }
    return span_length(label) <= MAX_LABEL_LENGTH ||
           FAIL_ROW("the %s is longer than the limit of %d bytes", what, MAX_LABEL_LENGTH);
}

static Draft *find_draft(Assembly *assembly, const RecordedRow *row) {
    if (assembly->drafts.count == 0 ||
        !span_equals(row->id, assembly->ids.list.items[assembly->latest])) {
        assembly->latest = names_number(&assembly->ids, row->id);
    }
    if (assembly->latest == assembly->drafts.count) {
        ARRAY_PUSH(&assembly->drafts, (Draft){.start = row->time, .has_yaw = row->has_yaw});
    }
    return &assembly->drafts.items[assembly->latest];
}

static bool check_row(const Assembly *assembly, const Draft *draft, const RecordedRow *row,
                      double time, Error *error) {
    if (!space_holds(assembly->source->space, row->position)) {
        return FAIL_ROW("the position " SPACE_RANGE_CAUSE);
    }
    if (draft->samples.count == 0) {
        return check_label(assembly, row, "id", row->id, error);
    }
    if (time < draft->samples.items[draft->samples.count - 1].time) {
        return FAIL_ROW("time goes backwards: t is less than on line %u; sort the rows by t, and "
                        "give each run its own id",
                        draft->latest_line);
    }
    if (time > MAX_HOURS * SECONDS_IN_HOUR) {
        return FAIL_ROW("the trajectory lasts longer than the limit of %d hours; is t in seconds?",
                        MAX_HOURS);
    }
    return row->has_yaw == draft->has_yaw ||
           FAIL_ROW("yaw is %s here but not on line %u; give it on every row of a trajectory or on "
                    "none",
                    row->has_yaw ? "given" : "empty", draft->latest_line);
}

static void add_sample(Assembly *assembly, Draft *draft, HeelSample sample, uint32_t line) {
    size_t count = draft->samples.count;
    if (count > 0 && draft->samples.items[count - 1].time == sample.time) {
        bool moved = !vec3_equal(draft->samples.items[count - 1].feet, sample.feet);
        if (moved && assembly->replaced_count++ == 0) {
            assembly->first_replaced_line = line;
        }
        draft->samples.count--;
    }
    ARRAY_PUSH(&draft->samples, sample);
    draft->latest_line = line;
}

bool assembly_add(Assembly *assembly, const RecordedRow *row, Error *error) {
    Draft *draft = find_draft(assembly, row);
    double time = fixed_difference(row->time, draft->start);
    if (!check_row(assembly, draft, row, time, error) ||
        !check_label(assembly, row, "event", row->event, error)) {
        return false;
    }
    // Lowered before it is rounded to a float, so that either origin gives the same feet.
    Space space = assembly->source->space;
    double feet[3] = {row->position[0], row->position[1], row->position[2]};
    feet[space.y_up ? 1 : 2] -= (double)assembly->source->origin_height / space.unit;
    HeelSample sample = {.time = time,
                         .feet = space_to_heel(space, feet),
                         .yaw = row->has_yaw ? space_yaw_to_heel(space, row->yaw) : 0};
    add_sample(assembly, draft, sample, row->line);
    if (!span_is_empty(row->event)) {
        ARRAY_PUSH(&draft->events,
                   (HeelEvent){time, copy_span(row->event.start, span_length(row->event))});
    }
    return true;
}

static HeelTrajectory take_trajectory(Draft *draft, const char *id) {
    HeelTrajectory trajectory = {
        .id = id,
        .samples = reallocate(draft->samples.items, draft->samples.count, sizeof(HeelSample)),
        .sample_count = (uint32_t)draft->samples.count,
        .has_yaw = draft->has_yaw,
        .events = draft->events.items,
        .event_count = (uint32_t)draft->events.count,
    };
    *draft = (Draft){0};
    return trajectory;
}

static int compare_ids(const void *a, const void *b) {
    return strcmp(((const HeelTrajectory *)a)->id, ((const HeelTrajectory *)b)->id);
}

// Such a trajectory is more often a row of totals or a mistyped id than a run.
static void notice_lone_samples(const Assembly *assembly) {
    size_t count = 0, first = 0;
    for (size_t i = 0; i < assembly->drafts.count; i++) {
        if (assembly->drafts.items[i].samples.count == 1 && count++ == 0) {
            first = i;
        }
    }
    if (count > 0 && assembly->drafts.count > 1) {
        notice("%s:%u: the id \"%s\" has only this one sample (%zu such in all)", assembly->path,
               assembly->drafts.items[first].latest_line, assembly->ids.list.items[first], count);
    }
}

bool assembly_finish(Assembly *assembly, Recording *recording, Error *error) {
    if (assembly->drafts.count == 0) {
        return FAIL_AT(error, assembly->path, 0, "the recording has a header but no samples");
    }
    if (assembly->replaced_count > 0) {
        notice("%s:%u: t is repeated with another position (%u in all); the later row is "
               "used. If these are different players, add an id column",
               assembly->path, assembly->first_replaced_line, assembly->replaced_count);
    }
    notice_lone_samples(assembly);
    char *stem = path_stem(assembly->path);
    make_printable(stem);
    for (size_t i = 0; i < assembly->drafts.count; i++) {
        const char *own = assembly->ids.list.items[i];
        char *id = *own != '\0' && assembly->prefix_ids ? format_text("%s:%s", stem, own)
                                                        : copy_text(*own != '\0' ? own : stem);
        recording->sample_count += assembly->drafts.items[i].samples.count;
        ARRAY_PUSH(&recording->trajectories, take_trajectory(&assembly->drafts.items[i], id));
    }
    free(stem);
    qsort(recording->trajectories.items, recording->trajectories.count, sizeof(HeelTrajectory),
          compare_ids);
    return true;
}

static void free_trajectory(HeelTrajectory trajectory) {
    for (uint32_t i = 0; i < trajectory.event_count; i++) {
        free((void *)trajectory.events[i].name);
    }
    free((void *)trajectory.events);
    free((void *)trajectory.samples);
    free((void *)trajectory.id);
}

void assembly_free(Assembly *assembly) {
    for (size_t i = 0; i < assembly->drafts.count; i++) {
        free_trajectory(take_trajectory(&assembly->drafts.items[i], NULL));
    }
    free(assembly->drafts.items);
    names_free(&assembly->ids);
}

void recording_free(Recording *recording) {
    for (size_t i = 0; i < recording->trajectories.count; i++) {
        free_trajectory(recording->trajectories.items[i]);
    }
    free(recording->trajectories.items);
    *recording = (Recording){0};
}
