// Makes libheel's objects for a scenario, turning its statuses into messages.
#ifndef HEEL_BATCH_SETUP_H
#define HEEL_BATCH_SETUP_H

#include "io/scenario.h"
#include "replay/track.h"

bool setup_instance(const Scenario *scenario, const ScenarioBehaviour *behaviour,
                    HeelInstance **instance, Error *error);
// Accepts NULL.
void destroy_instance(const Scenario *scenario, const ScenarioBehaviour *behaviour,
                      HeelInstance *instance);
bool setup_track(const Scenario *scenario, const HeelTrajectory *trajectory, const HeelScene *scene,
                 HeelTrack *track, Error *error);

#endif
