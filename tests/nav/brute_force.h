// Slow, plain answers to compare the navmesh's with.
#ifndef HEEL_TESTS_NAV_BRUTE_FORCE_H
#define HEEL_TESTS_NAV_BRUTE_FORCE_H

#include "fixture.h"

// Asks about random points near the mesh, and fails if a sample of any triangle is in the box and
// nearer than the answer, if the answer is off the mesh, or if asking again moves it.
void assert_nearest_is_nearest(const Nav *nav, uint64_t seed, uint32_t queries);

// Fails unless the last path ends as near `goal` as the middle of any triangle of its island.
void assert_path_ends_nearest(const Nav *nav, HeelVec3 goal);

// Fails unless a new search with no landmarks finds the same random paths, bit for bit.
void assert_paths_depend_only_on_the_mesh(Nav *nav, HeelRandom *random, uint32_t paths);

#endif
