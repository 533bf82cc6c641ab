#include "cli/version.h"

#include "heel/base.h"

void version_print(FILE *out) {
    fputs("heel " HEEL_VERSION "\n", out);
#ifndef HEEL_HAVE_RECAST
    fputs("Built without Recast: it runs baked scenarios only.\n", out);
#endif
#ifndef HEEL_HAVE_ASSIMP
    fputs("Built without Assimp: glTF and FBX levels run only once baked.\n", out);
#endif
#ifndef HEEL_HAVE_PNG
    fputs("Built without libpng: PNG heightmaps run only once baked.\n", out);
#endif
}
