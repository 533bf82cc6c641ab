#include "ai/projection/first_hit.h"

#include "math/vec3.h"

const HeelSetting heel_projection_ray_settings[] = {
    HEEL_NUMBER(ProjectionRay, ray_reach, "cm", 1, 1e7, 25000,
                "The ray runs from this far above the predicted location to this far below."),
    HEEL_SETTINGS_END,
};

bool heel_first_hit(const ProjectionRay *ray, const HeelTick *tick,
                    const HeelProjection *projection, HeelDownHit *hit) {
    HeelVec3 predicted = projection->predicted;
    if (!tick->queries->down_first(tick->queries->context, vec3_raise(predicted, ray->ray_reach),
                                   2 * ray->ray_reach, hit)) {
        heel_note(tick, projection->agent, "ray", predicted, 0, "no surface above or below");
        return false;
    }
    heel_note(tick, projection->agent, "first hit", vec3_at_height(predicted, hit->z), 0, NULL);
    return true;
}
