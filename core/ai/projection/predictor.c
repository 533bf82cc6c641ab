#include "ai/projection/predictor.h"

#include "math/vec3.h"

const HeelSetting heel_predictor_settings[] = {
    HEEL_METHOD(Predictor, method, "complex", "The projection method."),
    HEEL_NUMBER(Predictor, horizon, "s", 0, 10, 0.5, "How far ahead the player is predicted."),
    HEEL_SETTINGS_END,
};

// A teleport in a recording must not throw the prediction out of the range that queries accept.
static HeelVec3 within_bounds(HeelVec3 point) {
    const float limit = HEEL_MAX_COORDINATE;
    return vec3(clamp_float(point.x, -limit, limit), clamp_float(point.y, -limit, limit),
                clamp_float(point.z, -limit, limit));
}

Prediction heel_predict(const Predictor *predictor, const HeelTick *tick, uint32_t agent,
                        HeelVec3 offset) {
    HeelVec3 ahead = vec3_add_scaled(tick->feet, tick->velocity, predictor->horizon);
    Prediction result = {.predicted = within_bounds(vec3_add(ahead, offset))};
    HeelProjection question = {sizeof question, agent, result.predicted, offset,
                               predictor->horizon};
    heel_note(tick, agent, "prediction", result.predicted, 0, NULL);
    const HeelProjector *projector = &predictor->projector;
    result.has_target =
        projector->method->project(projector->state, tick, &question, &result.target);
    if (result.has_target) {
        heel_note(tick, agent, "target", result.target, 0, NULL);
    }
    return result;
}
