#include "world/heightfield.h"

#include "world/contact.h"

static const float LEAST_SPACING = 0.01f;

void heel_heightfield_bounds(const HeelHeightfield *field, HeelVec3 *low, HeelVec3 *high) {
    uint16_t lowest = UINT16_MAX;
    uint16_t highest = 0;
    for (size_t i = 0; i < heightfield_samples(field); i++) {
        lowest = field->heights[i] < lowest ? field->heights[i] : lowest;
        highest = field->heights[i] > highest ? field->heights[i] : highest;
    }
    *low = vec3_at_height(field->origin, heightfield_z(field, lowest));
    *high = vec3(heightfield_x(field, field->columns - 1), heightfield_y(field, field->rows - 1),
                 heightfield_z(field, highest));
}

static bool side_is_valid(uint32_t samples, float spacing) {
    return samples >= 2 && samples <= HEEL_HEIGHTFIELD_MAX_SIDE && spacing >= LEAST_SPACING;
}

bool heel_heightfield_is_valid(const HeelHeightfield *field) {
    if (!field->heights || !side_is_valid(field->columns, field->scale.x) ||
        !side_is_valid(field->rows, field->scale.y) || !(field->scale.z > 0)) {
        return false;
    }
    HeelVec3 low, high;
    heel_heightfield_bounds(field, &low, &high);
    return within_trace_range(low, HEEL_MAX_COORDINATE) &&
           within_trace_range(high, HEEL_MAX_COORDINATE);
}
