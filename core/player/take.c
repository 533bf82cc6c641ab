#include "player/take.h"

#include "player/moves.h"

#include <math.h>

#define LEAST_PHYSICS_RATE 60.0

enum { LONG_FACTOR = 4, ONE_EVENTFUL_IN = 6 };

// Some of the gaps are shorter than a companion's cooldowns, and some longer.
static void add_events(Take *take, double rate, HeelRandom *random) {
    size_t index = (size_t)(rate * (double)heel_random_range(random, 0.5f, 4));
    while (index < take->count) {
        take->items[index].event = heel_random_below(random, 2) ? "turret" : "fetch";
        index += 1 + (size_t)(rate * (double)heel_random_range(random, 3, 16));
    }
}

void take_record(const Course *course, const TakeSettings *settings, uint32_t number, Take *take) {
    HeelRandom random = heel_random_stream(settings->seed, number);
    bool is_long = settings->long_every > 0 && number % settings->long_every == 0;
    double seconds = settings->seconds * (is_long ? LONG_FACTOR : 1) *
                     (double)heel_random_range(&random, 1, 1.2f);
    size_t last = (size_t)ceil(seconds * settings->rate);
    int steps = (int)ceil(LEAST_PHYSICS_RATE / settings->rate);

    Player player = player_spawn(course, (HeelRandom){heel_random_next(&random)},
                                 (float)(1 / (settings->rate * steps)));
    take->count = 0;
    for (size_t i = 0; i <= last; i++) {
        ARRAY_PUSH(take,
                   (TakeSample){(double)i / settings->rate, player.mover.feet, player.yaw, NULL});
        for (int step = 0; step < steps; step++) {
            player_step(&player);
        }
    }
    if (is_long || heel_random_below(&random, ONE_EVENTFUL_IN) == 0) {
        add_events(take, settings->rate, &random);
    }
}
