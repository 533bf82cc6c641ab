// Shared libraries loaded at run time. They stay loaded until the process ends.
#ifndef HEEL_PLATFORM_LIBRARY_H
#define HEEL_PLATFORM_LIBRARY_H

#include "support/error.h"

typedef void LibraryFunction(void);

// Loads that very file, never one from a search path. One file always gives the same `library`.
bool library_open(const char *path, void **library, Error *error);

// NULL if the library does not export it.
LibraryFunction *library_function(void *library, const char *name);

#endif
