#include "report/trace.h"

#include "io/number.h"
#include "report/csv.h"

static void add_position(Text *row, Space space, HeelVec3 position) {
    double converted[3];
    space_from_heel(space, position, converted);
    for (int axis = 0; axis < 3; axis++) {
        text_add(row, ",");
        // Scaled to another unit, a float's digits no longer name one float in centimetres.
        if (space.unit == 1) {
            text_add_float(row, (float)converted[axis]);
        } else {
            text_add_double(row, converted[axis]);
        }
    }
}

static void add_messages(Text *row, const HeelFrame *frame, uint32_t agent) {
    Text cell = {0};
    for (uint32_t i = 0; i < frame->message_count; i++) {
        const HeelMessage *message = &frame->messages[i];
        if (message->agent == agent) {
            text_printf(&cell, "%s%s:%s=", cell.length > 0 ? ";" : "",
                        message->channel ? message->channel : "",
                        message->name ? message->name : "");
            text_add_float(&cell, message->value);
        }
    }
    if (cell.bytes) {
        csv_add_text(row, cell.bytes);
    }
    text_free(&cell);
}

static void add_agent(Text *row, Space space, const HeelFrame *frame, uint32_t index) {
    const HeelAgent *agent = &frame->agents[index];
    add_position(row, space, agent->position);
    if (agent->flags & HEEL_AGENT_HAS_TARGET) {
        add_position(row, space, agent->target);
    } else {
        text_add(row, ",,,");
    }
    text_add(row, ",");
    csv_add_text(row, agent->state ? agent->state : "");
    text_add(row, ",");
    add_messages(row, frame, index);
    text_add(row, "\n");
}

void trace_format_frame(Text *rows, const TracedCase *traced, const HeelTick *tick,
                        const HeelFrame *frame) {
    const char *const names[] = {traced->scenario->name, traced->behaviour, traced->trajectory};
    Text start = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        csv_add_text(&start, names[i]);
        text_add(&start, ",");
    }
    text_printf(&start, "%u,", tick->index);

    Space space = traced->scenario->space;
    if (traced->has_player) {
        text_printf(rows, "%splayer", start.bytes);
        add_position(rows, space, tick->feet);
        text_add(rows, ",,,,,\n");
    }
    uint32_t number = 0;
    for (uint32_t i = 0; i < frame->agent_count; i++) {
        uint32_t flags = frame->agents[i].flags;
        bool is_parent = (flags & HEEL_AGENT_PARENT) != 0;
        if (!(flags & HEEL_AGENT_ABSENT)) {
            if (is_parent) {
                text_printf(rows, "%sparent", start.bytes);
            } else {
                text_printf(rows, "%s%u", start.bytes, number);
            }
            add_agent(rows, space, frame, i);
        }
        number += !is_parent;
    }
    text_free(&start);
}
