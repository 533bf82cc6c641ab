#include "io/stage.h"

#include "base/hash.h"
#include "io/baked_navmesh.h"
#include "io/input.h"
#include "platform/files.h"
#include "platform/output.h"

// The baker's version is left out: a baked file stays good for as long as its sources do.
static uint64_t source_hash(const Scenario *scenario, const Stage *stage) {
    const BakeSettings *bake = &scenario->bake;
    const float settings[] = {bake->body.radius, bake->body.height, bake->body.step,
                              bake->body.slope,  bake->cell_size,   bake->cell_height};
    HeelHasher hasher;
    heel_hash_begin(&hasher);
    heel_hash_u64(&hasher, stage->level_hash);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        heel_hash_float(&hasher, settings[i]);
    }
    return heel_hash_digest(&hasher);
}

static bool succeeded(HeelStatus status) {
    if (status == HEEL_OUT_OF_MEMORY) {
        out_of_memory();
    }
    return status == HEEL_OK;
}

static bool create_navmesh(Stage *stage) {
    HeelNavmeshDef def = nav_data_def(&stage->nav_data);
    stage->navmesh_hash = nav_data_hash(&stage->nav_data);
    return succeeded(heel_navmesh_create(&def, &stage->navmesh));
}

static bool use_if_fresh(const Scenario *scenario, const Text *bytes, Stage *stage, Error *error) {
    BakedFile file;
    if (!baked_decode(bytes, scenario->baked_path, &file, error)) {
        return false;
    }
    bool ok = true;
    if (file.source_hash == source_hash(scenario, stage)) {
        ok = (baked_get_navmesh(&file, &stage->nav_data) && create_navmesh(stage)) ||
             baked_fail_damaged(scenario->baked_path, "its navmesh is malformed", error);
        stage->baked = ok ? BAKED_FRESH : BAKED_STALE;
    }
    baked_free(&file);
    return ok;
}

static bool read_baked(const Scenario *scenario, const StageOptions *options, Stage *stage,
                       Error *error) {
    stage->baked = path_exists(scenario->baked_path) ? BAKED_STALE : BAKED_ABSENT;
    if (stage->baked == BAKED_ABSENT || options->always_bake) {
        return true;
    }
    Text bytes = {0};
    if (!input_read_bytes(scenario->baked_path, &bytes, error)) {
        return false;
    }
    // A newer heel's file is never replaced: it may hold what this one cannot make.
    bool ok = use_if_fresh(scenario, &bytes, stage, error) ||
              (options->will_write && !baked_is_newer(&bytes));
    text_free(&bytes);
    return ok;
}

static bool bake(const Scenario *scenario, const StageOptions *options, Stage *stage,
                 Error *error) {
    if (!options->will_write) {
        notice("%s is %s, so the navmesh is baked in memory; `heel bake` writes it",
               scenario->baked_path, stage->baked == BAKED_ABSENT ? "absent" : "stale");
    }
    nav_data_free(&stage->nav_data);
    Error cause;
    if (!bake_navmesh(&stage->level, &scenario->bake, options->jobs, &stage->nav_data, &cause)) {
        error_set(error, cause.status, scenario->path, 0, "%s", cause.message);
        return false;
    }
    return create_navmesh(stage) ||
           FAIL_AT(error, scenario->path, 0,
                   "the level is too far from the origin for cells this small: raise cell_size");
}

static bool create_world(const Scenario *scenario, HeelSimd simd, Stage *stage, Error *error) {
    HeelWorldDef def = level_world_def(&stage->level);
    def.simd = simd;
    stage->level_hash = level_hash(&stage->level);
    return succeeded(heel_world_create(&def, &stage->world)) ||
           FAIL_AT(error, scenario->level.path, 0, "this level is too large, or out of range");
}

bool stage_load(const Scenario *scenario, const StageOptions *options, Stage *stage, Error *error) {
    *stage = (Stage){0};
    if (!(scenario_read_level(scenario, &stage->level, error) &&
          create_world(scenario, options->simd, stage, error) &&
          read_baked(scenario, options, stage, error) &&
          (stage->baked == BAKED_FRESH || bake(scenario, options, stage, error)))) {
        stage_free(stage);
        return false;
    }
    if (stage->nav_data.corners.count == 0) {
        notice("%s has no ground that the agent can walk on: check its \"space\", and that its "
               "floors face up",
               scenario->level.path);
    }
    return true;
}

bool stage_write_baked(const Scenario *scenario, Stage *stage, Error *error) {
    if (stage->baked == BAKED_FRESH) {
        return true;
    }
    BakedFile file = {.source_hash = source_hash(scenario, stage)};
    baked_add_navmesh(&file, &stage->nav_data);
    Text bytes;
    baked_encode(&file, &bytes);
    bool ok = output_write_file(scenario->baked_path, bytes.bytes, bytes.length, error);
    if (ok) {
        stage->baked = BAKED_FRESH;
    }
    text_free(&bytes);
    baked_free(&file);
    return ok;
}

HeelScene stage_scene(const Stage *stage) {
    HeelScene scene = {.world = stage->world, .navmesh = stage->navmesh};
    succeeded(heel_nav_search_create(stage->navmesh, NULL, &scene.search));
    return scene;
}

void stage_free(Stage *stage) {
    heel_navmesh_destroy(stage->navmesh);
    heel_world_destroy(stage->world);
    nav_data_free(&stage->nav_data);
    level_free(&stage->level);
    *stage = (Stage){0};
}
