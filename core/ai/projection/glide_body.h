// The player's body as glide carries it through the level: a sphere at the player location that
// slides along walls, over feet that follow floors or fall.
#ifndef HEEL_AI_PROJECTION_GLIDE_BODY_H
#define HEEL_AI_PROJECTION_GLIDE_BODY_H

#include "heel/behaviour.h"

typedef enum Support {
    SUPPORT_FLOOR,
    SUPPORT_AIR,
    SUPPORT_LEDGE, // Held level past a ledge, at which the player has time to stop or to jump.
} Support;

typedef struct GlideBody {
    const HeelTick *tick;
    uint32_t agent;
    HeelBody shape;
    float gravity;
    HeelVec3 feet, velocity;
    Support support;
    bool has_floor; // There is a surface somewhere below, at `floor_z`.
    float floor_z;
} GlideBody;

// Looks for the floor from `reach` above `feet`, and however far below.
bool heel_glide_floor(const HeelTick *tick, HeelVec3 feet, float reach, float *z);

// Moves by `stride` in plan, which takes `seconds`. Unless `may_fall`, a ledge holds it up.
void heel_glide_stride(GlideBody *body, HeelVec3 stride, float seconds, bool may_fall);

#endif
