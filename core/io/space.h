// Coordinate conventions, and the way between them and heel's own (cm, Z up, right-handed).
#ifndef HEEL_IO_SPACE_H
#define HEEL_IO_SPACE_H

#include "heel/base.h"

typedef struct Space {
    double unit; // Centimetres in one unit.
    bool y_up;
    bool left_handed;
} Space;

#define HEEL_SPACE ((Space){1, false, false})

// "heel", "unreal", "unity", "godot" and "blender", then NULL.
extern const char *const space_names[];

bool space_from_name(const char *name, Space *space);

// Whether the position lies within HEEL_MAX_COORDINATE, as space_to_heel needs.
bool space_holds(Space space, const double position[3]);
#define SPACE_RANGE_CAUSE "is over 100 km from the origin"

HeelVec3 space_to_heel(Space space, const double position[3]);
void space_from_heel(Space space, HeelVec3 position, double converted[3]);

// A yaw in degrees as the engine that uses this space reports it, as heel's: counter-clockwise from
// +X seen from above.
float space_yaw_to_heel(Space space, double yaw);

#endif
