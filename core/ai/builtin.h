// The built-in behaviours and projection methods, for the registry.
#ifndef HEEL_AI_BUILTIN_H
#define HEEL_AI_BUILTIN_H

#include "heel/behaviour.h"

extern const HeelBehaviour heel_projection_behaviour;
extern const HeelBehaviour heel_follow_behaviour;
extern const HeelBehaviour heel_surround_behaviour;
extern const HeelBehaviour heel_formation_behaviour;
extern const HeelBehaviour heel_companion_behaviour;

extern const HeelMethod heel_simple_method;
extern const HeelMethod heel_complex_method;
extern const HeelMethod heel_eqs_method;
extern const HeelMethod heel_glide_method;
extern const HeelMethod heel_stay_method;

#endif
