#include "batch/shard.h"

#include "base/hash.h"

bool shard_holds(Shard shard, const char *scenario, const char *trajectory) {
    if (shard.count == 0) {
        return true;
    }
    HeelHasher hasher;
    heel_hash_begin(&hasher);
    heel_hash_text(&hasher, scenario);
    heel_hash_text(&hasher, trajectory);
    return heel_hash_digest(&hasher) % shard.count + 1 == shard.index;
}

uint64_t trajectory_fingerprint(const HeelTrajectory *trajectory) {
    HeelHasher hasher;
    heel_hash_begin(&hasher);
    heel_hash_text(&hasher, trajectory->id);
    heel_hash_u32(&hasher, trajectory->has_yaw);
    heel_hash_u32(&hasher, trajectory->sample_count);
    for (uint32_t i = 0; i < trajectory->sample_count; i++) {
        const HeelSample *sample = &trajectory->samples[i];
        heel_hash_double(&hasher, sample->time);
        heel_hash_vec3(&hasher, sample->feet);
        heel_hash_float(&hasher, sample->yaw);
    }
    for (uint32_t i = 0; i < trajectory->event_count; i++) {
        heel_hash_double(&hasher, trajectory->events[i].time);
        heel_hash_text(&hasher, trajectory->events[i].name);
    }
    return heel_hash_digest(&hasher);
}
