// Seeded mazes of rectangles, full of T-junctions and of corners in line, turned and shifted so
// that nothing is exact. Brute force over the maze's own cells gives the expected answers.
#include "brute_force.h"

#include "math/trig.h"

enum { SIDE = 12, CELL = 100, MAZES = 24, SAMPLES = 600 };

typedef struct Maze {
    bool open[SIDE][SIDE];
    HeelVec3 origin, east;
    Nav nav;
    HeelRandom random;
} Maze;

static HeelVec3 maze_point(const Maze *maze, float x, float y) {
    HeelVec3 offset = vec3_add_scaled(vec3_scale(maze->east, x), plan_left(maze->east), y);
    return vec3_add_scaled(maze->origin, offset, CELL);
}

static bool is_open(const Maze *maze, int x, int y) {
    return x >= 0 && y >= 0 && x < SIDE && y < SIDE && maze->open[x][y];
}

static void add_row(Maze *maze, int y) {
    for (int x = 0; x < SIDE; x++) {
        float west = (float)x;
        while (is_open(maze, x, y) && is_open(maze, x + 1, y) &&
               heel_random_below(&maze->random, 2)) {
            x++;
        }
        float east = (float)x + 1;
        float south = (float)y;
        const HeelVec3 corners[] = {maze_point(maze, west, south), maze_point(maze, east, south),
                                    maze_point(maze, east, south + 1),
                                    maze_point(maze, west, south + 1)};
        if (is_open(maze, x, y)) {
            nav_add_polygon(&maze->nav, corners, 4);
        }
    }
}

static void make_maze(Maze *maze, uint32_t seed, uint32_t percent_blocked) {
    *maze = (Maze){.random = {seed}};
    maze->east = heel_direction(seed % 3 ? heel_random_range(&maze->random, 0, 360) : 0);
    maze->origin = seed % 2 ? vec3(-20000.3f, 9000.7f, 77.7f) : vec3(0, 0, 0);
    for (int i = 0; i < SIDE * SIDE; i++) {
        maze->open[i / SIDE][i % SIDE] = heel_random_below(&maze->random, 100) >= percent_blocked;
    }
    for (int y = 0; y < SIDE; y++) {
        add_row(maze, y);
    }
    nav_finish(&maze->nav);
}

static bool is_on_open_ground(const Maze *maze, HeelVec3 point) {
    HeelVec3 offset = vec3_scale(vec3_sub(point, maze->origin), 1.0f / CELL);
    float x = plan_dot(offset, maze->east);
    float y = plan_cross(maze->east, offset);
    bool open = false;
    for (int i = 0; i < 4; i++) {
        open |= is_open(maze, (int)floorf(x + (i & 1 ? 5e-4f : -5e-4f)),
                        (int)floorf(y + (i & 2 ? 5e-4f : -5e-4f)));
    }
    return open;
}

static bool is_in_sight(const Maze *maze, HeelVec3 from, HeelVec3 to) {
    for (int i = 0; i <= SAMPLES; i++) {
        if (!is_on_open_ground(maze, vec3_lerp(from, to, (float)i / SAMPLES))) {
            return false;
        }
    }
    return true;
}

static void flood(const Maze *maze, int x, int y, bool reached[SIDE][SIDE]) {
    if (is_open(maze, x, y) && !reached[x][y]) {
        reached[x][y] = true;
        for (int i = -1; i <= 1; i += 2) {
            flood(maze, x + i, y, reached);
            flood(maze, x, y + i, reached);
        }
    }
}

static uint32_t island_of(const Maze *maze, int x, int y) {
    return nav_place(&maze->nav, maze_point(maze, (float)x + 0.5f, (float)y + 0.5f)).island;
}

static void check_islands(Maze *maze) {
    int first = 0;
    while (!is_open(maze, first / SIDE, first % SIDE)) {
        first++;
    }
    bool reached[SIDE][SIDE] = {0};
    flood(maze, first / SIDE, first % SIDE, reached);
    uint32_t island = island_of(maze, first / SIDE, first % SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (is_open(maze, i / SIDE, i % SIDE)) {
            assert_int_equal(island_of(maze, i / SIDE, i % SIDE) == island,
                             reached[i / SIDE][i % SIDE]);
        }
    }
}

// Just inside a corner of a taut path there is a wall.
static void assert_taut(const Maze *maze, HeelVec3 before, HeelVec3 corner, HeelVec3 after) {
    HeelVec3 back = plan_unit_or(vec3_sub(before, corner), corner);
    HeelVec3 on = plan_unit_or(vec3_sub(after, corner), corner);
    if (plan_length(vec3_add(back, on)) > 0.02f) {
        assert_false(
            is_in_sight(maze, vec3_add_scaled(corner, back, 90), vec3_add_scaled(corner, on, 90)));
    }
}

static void check_paths(Maze *maze) {
    Nav *nav = &maze->nav;
    for (int i = 0; i < 150; i++) {
        HeelNavPoint from = nav_random_place(nav, &maze->random);
        HeelNavPoint to = nav_random_place(nav, &maze->random);
        assert_int_equal(nav_find_path(nav, from, to),
                         from.island == to.island ? HEEL_PATH_COMPLETE : HEEL_PATH_PARTIAL);
        assert_vec3_near(nav->points[0].position, from.position, 0);
        assert_path_ends_nearest(nav, to.position);
        for (uint32_t j = 1; j < nav->path.count; j++) {
            assert_true(is_in_sight(maze, nav->points[j - 1].position, nav->points[j].position));
        }
        for (uint32_t j = 2; j < nav->path.count; j++) {
            assert_taut(maze, nav->points[j - 2].position, nav->points[j - 1].position,
                        nav->points[j].position);
        }
        nav_assert_walkable(nav, heel_random_range(&maze->random, 0.3f, 3));
        nav_assert_walkable(nav, heel_random_range(&maze->random, 3, 300));
    }
}

static void check_moves(Maze *maze) {
    HeelNavPoint agent = nav_random_place(&maze->nav, &maze->random);
    uint32_t island = agent.island;
    for (int i = 0; i < 5000; i++) {
        HeelVec3 from = agent.position;
        float step = heel_random_range(&maze->random, 2, i % 2 ? 30 : 400);
        HeelVec3 heading = heel_direction(heel_random_range(&maze->random, 0, 360));
        agent = heel_navmesh_move(maze->nav.mesh, agent, vec3_add_scaled(from, heading, step));
        assert_true(is_on_open_ground(maze, agent.position));
        assert_true(plan_distance(from, agent.position) <= step + 0.05f);
        assert_int_equal(agent.island, island);
    }
}

static void check_nearest(Maze *maze) {
    assert_nearest_is_nearest(&maze->nav, maze->random.state, 200);
}

static void in_each_maze(void (*check)(Maze *)) {
    for (uint32_t seed = 0; seed < MAZES; seed++) {
        Maze maze;
        make_maze(&maze, seed, seed * 40 / MAZES);
        check(&maze);
        nav_free(&maze.nav);
    }
}

TEST(islands_are_the_connected_cells) {
    in_each_maze(check_islands);
}

TEST(paths_are_clear_taut_and_walkable) {
    in_each_maze(check_paths);
}

TEST(moves_stay_on_their_island_and_within_their_length) {
    in_each_maze(check_moves);
}

TEST(nearest_points_beat_every_sample) {
    in_each_maze(check_nearest);
}

static void check_independence(Maze *maze) {
    assert_paths_depend_only_on_the_mesh(&maze->nav, &maze->random, 1000);
}

TEST(neither_earlier_searches_nor_landmarks_change_a_path) {
    in_each_maze(check_independence);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(islands_are_the_connected_cells),
        cmocka_unit_test(paths_are_clear_taut_and_walkable),
        cmocka_unit_test(moves_stay_on_their_island_and_within_their_length),
        cmocka_unit_test(nearest_points_beat_every_sample),
        cmocka_unit_test(neither_earlier_searches_nor_landmarks_change_a_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
