// cmocka with the headers that it needs first, and the assertions that it lacks.
#ifndef HEEL_TESTS_TESTING_H
#define HEEL_TESTS_TESTING_H

#include "heel/random.h"
#include "math/vec3.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define TEST(name) static void name(void **unused_state __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                                             \
    check_near((double)(actual), (double)(expected), (double)(tolerance), #actual, __FILE__, \
               __LINE__)

#define assert_vec3_near(actual, expected, tolerance) \
    check_vec3_near(actual, expected, (double)(tolerance), #actual, __FILE__, __LINE__)

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);
void check_vec3_near(HeelVec3 actual, HeelVec3 expected, double tolerance, const char *what,
                     const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

HeelVec3 random_vector(HeelRandom *random, float low, float high);

// The path of a file of the public test data, valid until the next call. Without that data it
// says so and skips the test.
const char *real_data_path(const char *relative);

#endif
