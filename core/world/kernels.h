// The queries of one back end. Each kernels_NAME.c compiles the same code for its own.
#ifndef HEEL_WORLD_KERNELS_H
#define HEEL_WORLD_KERNELS_H

#include "math/wide_targets.h"
#include "world/contact.h"
#include "world/terrain.h"

// As a HeelVec3, the origin would go through the stack, which the kernel would have to align.
typedef bool DownFirst(const Grid *grid, float x, float y, float z, float length, HeelDownHit *hit,
                       const Terrains *terrains);

typedef struct WorldKernels {
    DownFirst *down_first; // It leaves out the heightfields.
    DownFirst *down_first_with_terrains;
    uint32_t (*down_all)(const Grid *grid, HeelVec3 origin, float length, HeelHitMode mode,
                         HeelDownHit *hits, uint32_t capacity, const Terrains *terrains);
    void (*down_batch)(const Grid *grid, const HeelVec3 *origins, uint32_t count, float length,
                       HeelDownHit *hits, const Terrains *terrains);
    // These improve on `best`. With `any`, the first contact found will do.
    void (*line)(const Bvh *bvh, const Trace *trace, bool any, Contact *best);
    void (*sweep)(const Bvh *bvh, const Trace *trace, Contact *best);
    // The same for a heightfield. `best` may be left pointing into `spares`.
    void (*terrain_line)(const Terrain *terrain, const Trace *trace, bool any, Contact *best,
                         TraceBlock spares[2]);
    void (*terrain_sweep)(const Terrain *terrain, const Trace *trace, Contact *best,
                          TraceBlock spares[2]);
} WorldKernels;

#define WORLD_KERNELS                                                                        \
    {                                                                                        \
        down_first, down_first_with_terrains, down_all, down_batch, trace_line, trace_sweep, \
            terrain_line, terrain_sweep                                                      \
    }

extern const WorldKernels heel_kernels_scalar;
extern const WorldKernels heel_kernels_sse2;
extern const WorldKernels heel_kernels_avx2;
extern const WorldKernels heel_kernels_neon;

#endif
