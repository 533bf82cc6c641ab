// The points that take a child round one waypoint. This is plan geometry: it sees no level.
#ifndef HEEL_AI_FORMATION_TURN_H
#define HEEL_AI_FORMATION_TURN_H

#include "heel/settings.h"

// The parent's legs into and out of a waypoint.
typedef struct Turn {
    HeelVec3 incoming, outgoing; // Unit directions.
    float incoming_length;
    float outgoing_length; // 0 at the last waypoint.
} Turn;

typedef struct TurnRule {
    float speed_up_distance, swap_angle;
} TurnRule;

enum { MAX_TURN_POINTS = 4 };

typedef struct TurnPoint {
    const char *name;
    HeelVec3 offset; // From the waypoint.
} TurnPoint;

// The child reaches the last point as the parent reaches the waypoint.
typedef struct TurnPath {
    TurnPoint points[MAX_TURN_POINTS];
    uint32_t count;
    // If above 0, the first point is the speed-up point: the child is there when the parent is
    // this far from the waypoint.
    float speed_up_distance;
    bool swaps_side;
} TurnPath;

extern const HeelSetting heel_turn_settings[];

// For a child `left` to the left of the parent.
TurnPath heel_turn_path(const Turn *turn, const TurnRule *rule, float left);

#endif
