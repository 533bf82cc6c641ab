#include "ai/projection/eqs.h"
#include "math/trig.h"
#include "math/vec3.h"

enum { GENERATOR_GRID, GENERATOR_RINGS };
enum { MAX_ITEMS = 10000 };

static const char *const generators[] = {"grid", "rings", NULL};

const HeelSetting heel_eqs_generator_settings[] = {
    HEEL_CHOICE(EqsGenerator, generator, generators, GENERATOR_GRID,
                "A square grid of items, or the origin with rings round it."),
    HEEL_NUMBER(EqsGenerator, half_size, "cm", 0, 100000, 200,
                "How far from the origin items are generated."),
    HEEL_NUMBER(EqsGenerator, spacing, "cm", 1, 100000, 100, "Between rows, or between rings."),
    HEEL_INTEGER(EqsGenerator, ring_points, 1, 360, 8, "Items on each ring."),
    HEEL_SETTINGS_END,
};

static void fill_grid(const EqsGenerator *generator, int32_t steps, HeelVec3 *offsets) {
    for (int32_t row = -steps; row <= steps; row++) {
        for (int32_t column = -steps; column <= steps; column++) {
            *offsets++ = vec3_scale(vec3((float)column, (float)row, 0), generator->spacing);
        }
    }
}

static void fill_rings(const EqsGenerator *generator, int32_t steps, HeelVec3 *offsets) {
    *offsets++ = vec3(0, 0, 0);
    for (int32_t ring = 1; ring <= steps; ring++) {
        for (int32_t i = 0; i < generator->ring_points; i++) {
            HeelVec3 direction = heel_direction(360 * (float)i / (float)generator->ring_points);
            *offsets++ = vec3_scale(direction, (float)ring * generator->spacing);
        }
    }
}

const HeelVec3 *heel_eqs_generate(const EqsGenerator *generator, const HeelSetup *setup,
                                  uint32_t *count) {
    bool grid = generator->generator == GENERATOR_GRID;
    int32_t steps = (int32_t)(generator->half_size / generator->spacing);
    int64_t side = 2 * (int64_t)steps + 1;
    int64_t total = grid ? side * side : 1 + (int64_t)steps * generator->ring_points;
    if (total > MAX_ITEMS) {
        setup->refuse(setup, NULL, "\"half_size\" and \"spacing\" make over 10000 EQS items");
        return NULL;
    }
    *count = (uint32_t)total;
    HeelVec3 *offsets = setup->allocate(setup, *count, sizeof *offsets);
    if (offsets) {
        (grid ? fill_grid : fill_rings)(generator, steps, offsets);
    }
    return offsets;
}
