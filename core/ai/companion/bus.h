// The messages of one tick, in the order in which they were posted.
#ifndef HEEL_AI_COMPANION_BUS_H
#define HEEL_AI_COMPANION_BUS_H

#include "heel/frame.h"

#include <string.h>

// The drone's index in the frame. Enemies follow it.
enum { DRONE_AGENT = 0 };

typedef struct Bus {
    HeelMessage *messages;
    uint32_t count, capacity;
} Bus;

static inline void bus_post_from(Bus *bus, uint32_t agent, const char *channel, const char *name,
                                 float value) {
    if (bus->count < bus->capacity) {
        bus->messages[bus->count++] = (HeelMessage){channel, name, agent, value};
    }
}

static inline void bus_post(Bus *bus, const char *channel, const char *name, float value) {
    bus_post_from(bus, DRONE_AGENT, channel, name, value);
}

static inline bool message_is(const HeelMessage *message, const char *channel, const char *name) {
    return message->channel && message->name && strcmp(message->channel, channel) == 0 &&
           strcmp(message->name, name) == 0;
}

#endif
