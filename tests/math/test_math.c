#include "heel/random.h"
#include "math/sort.h"
#include "math/trig.h"
#include "testing.h"

TEST(trigonometry_agrees_with_the_c_library) {
    const double radians_a_degree = acos(-1.0) / 180;
    HeelRandom random = {1};
    for (int i = 0; i < 20000; i++) {
        float degrees = heel_random_range(&random, -1000, 1000);
        HeelVec3 direction = heel_direction(degrees);
        assert_near(direction.x, cos((double)degrees * radians_a_degree), 2e-7);
        assert_near(direction.y, sin((double)degrees * radians_a_degree), 2e-7);
        assert_near(heel_wrap_degrees(heel_bearing(direction) - degrees), 0, 2e-4);
    }
    assert_vec3_near(heel_direction(270), vec3(0, -1, 0), 0);
    assert_near(heel_bearing(vec3(0, 0, 1)), 0, 0);
    assert_near(heel_wrap_degrees(180), -180, 0);
}

TEST(the_random_stream_is_splitmix64) {
    HeelRandom random = {0};
    assert_int_equal(heel_random_next(&random), UINT64_C(0xE220A8397B1DCDAF));
    assert_int_equal(heel_random_next(&random), UINT64_C(0x6E789E6AA1B965F4));
}

TEST(sorting_orders_a_permutation) {
    enum { COUNT = 211 };
    float values[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        values[i] = (float)(i * 97 % COUNT);
    }
    sort_floats(values, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_near(values[i], i, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_the_c_library),
        cmocka_unit_test(the_random_stream_is_splitmix64),
        cmocka_unit_test(sorting_orders_a_permutation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
