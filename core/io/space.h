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

// "heel", "unreal", "unity", "godot" or "blender".
bool space_from_name(const char *name, Space *space);

HeelVec3 space_to_heel(Space space, const double position[3]);
void space_from_heel(Space space, HeelVec3 position, double converted[3]);

#endif
