#include "io/space.h"

#include <math.h>
#include <string.h>

const char *const space_names[] = {"heel", "unreal", "unity", "godot", "blender", NULL};

static const Space named_spaces[] = {
    {.unit = 1},
    {.unit = 1, .left_handed = true},
    {.unit = 100, .y_up = true, .left_handed = true},
    {.unit = 100, .y_up = true},
    {.unit = 100},
};

bool space_from_name(const char *name, Space *space) {
    for (size_t i = 0; space_names[i]; i++) {
        if (strcmp(name, space_names[i]) == 0) {
            *space = named_spaces[i];
            return true;
        }
    }
    return false;
}

// X is X in every space, and heel's Y is the other level axis times this.
static double side_sign(Space space) {
    return space.y_up == space.left_handed ? 1 : -1;
}

bool space_holds(Space space, const double position[3]) {
    const double limit = (double)HEEL_MAX_COORDINATE;
    return fabs(position[0] * space.unit) <= limit && fabs(position[1] * space.unit) <= limit &&
           fabs(position[2] * space.unit) <= limit;
}

// Adding 0 turns -0 into 0, so that mirroring leaves no trace.
HeelVec3 space_to_heel(Space space, const double position[3]) {
    double side = position[space.y_up ? 2 : 1] * side_sign(space);
    double up = position[space.y_up ? 1 : 2];
    return (HeelVec3){(float)(position[0] * space.unit) + 0.0f, (float)(side * space.unit) + 0.0f,
                      (float)(up * space.unit) + 0.0f};
}

void space_from_heel(Space space, HeelVec3 position, double converted[3]) {
    converted[0] = (double)position.x / space.unit;
    converted[space.y_up ? 2 : 1] = (double)position.y * side_sign(space) / space.unit + 0.0;
    converted[space.y_up ? 1 : 2] = (double)position.z / space.unit;
}

// Y-up engines face along heel's Y at a yaw of 0, and left-handed ones turn clockwise.
float space_yaw_to_heel(Space space, double yaw) {
    double turned = fmod((space.left_handed ? -yaw : yaw) + (space.y_up ? 90 : 0), 360);
    return (float)(turned < 0 ? turned + 360 : turned + 0.0);
}
