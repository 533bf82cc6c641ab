#include "world/kernels.h"

#include "world/down_kernels.h"
#include "world/terrain_kernels.h"
#include "world/trace_kernels.h"

const WorldKernels heel_kernels_scalar = WORLD_KERNELS;
