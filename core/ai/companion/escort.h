// Where the drone belongs beside the player, and how it keeps out of the player's aim.
#ifndef HEEL_AI_COMPANION_ESCORT_H
#define HEEL_AI_COMPANION_ESCORT_H

#include "ai/companion/camera.h"
#include "ai/steering/trail.h"
#include "heel/settings.h"

typedef struct EscortRule {
    float camera_height;
    float slot_ahead, slot_side, slot_up;
    float hysteresis;
    float sway, sway_period;
} EscortRule;

typedef struct Escort {
    Camera camera;
    HeelVec3 anchor;  // The latest place at the player location where the body fits.
    CrumbTrail trail; // Of anchors; empty until there has been one.
    float side;       // 1 for the left slot, -1 for the right, 0 for neither yet.
    float sway_phase; // Degrees.
    float idle_sway;  // How many of them since the player last moved.
    bool is_behind;   // Its slot is behind the camera, for want of room.
} Escort;

extern const HeelSetting heel_escort_settings[];

void heel_escort_reset(Escort *escort);

// Call first on each tick.
void heel_escort_watch(Escort *escort, const EscortRule *rule, const HeelTick *tick, float radius);

// Takes the slot nearer to `position`, unless that is nearer by no more than the hysteresis.
void heel_escort_choose_side(Escort *escort, const EscortRule *rule, HeelVec3 position);

void heel_escort_sway(Escort *escort, const EscortRule *rule, const HeelTick *tick);

// The chosen slot, drawn in to where the body fits and can fly to the player.
HeelVec3 heel_escort_slot(Escort *escort, const EscortRule *rule, const HeelTick *tick,
                          float radius);

// Where a move ends once it has been bent round the crosshair; `to` if no bend helps.
HeelVec3 heel_escort_dodge(const Escort *escort, const HeelTick *tick, float radius, float stride,
                           HeelVec3 from, HeelVec3 to);

#endif
