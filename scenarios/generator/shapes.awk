# The shapes that the bundled levels are built from, printed as OBJ: centimetres, Z up, fronts
# counter-clockwise. A level is this file followed by its own.

BEGIN {
    print "# Made by scripts/make-scenarios. Centimetres, Z up."
    RADIANS = atan2(0, -1) / 180
    random_state = 20240
    place(0, 0, 0, 0)
}

# Park and Miller's generator. Each awk's rand() is different; these products are exact in all.
function random(low, high) {
    random_state = random_state * 16807 % 2147483647
    return low + (high - low) * random_state / 2147483647
}

function abs(a) { return a < 0 ? -a : a }
function min(a, b) { return a < b ? a : b }
function max(a, b) { return a > b ? a : b }
function distance(dx, dy) { return sqrt(dx * dx + dy * dy) }

function smooth_step(low, high, value,    t) {
    t = min(max((value - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)
}

# The threshold lies off one half, where the last bit of a sine could decide the result.
function whole(value) { return int(value + 1000000.501) - 1000000 }

# Later shapes are turned about Z and then moved to (x, y, z).
function place(x, y, z, degrees) {
    origin_x = x; origin_y = y; origin_z = z
    turn_cos = cos(degrees * RADIANS); turn_sin = sin(degrees * RADIANS)
}

function object(name) { print "o " name }

# Named STEM1, STEM2 and so on.
function numbered(stem) { object(stem (++objects_named[stem])) }

function vertex(x, y, z,    text) {
    text = sprintf("%d %d %.7g", whole(origin_x + x * turn_cos - y * turn_sin),
                   whole(origin_y + x * turn_sin + y * turn_cos), whole((origin_z + z) * 20) / 20)
    if (!(text in vertex_numbers)) {
        vertex_numbers[text] = ++vertex_count
        print "v " text
    }
    return vertex_numbers[text]
}

function triangle(a, b, c) { if (a != b && b != c && c != a) print "f", a, b, c }
function quad(a, b, c, d) { triangle(a, b, c); triangle(a, c, d) }

# Stores a rectangle's corners in corners[0..3]. Its height is z0 at x0 and z1 at x1.
function rectangle(corners, x0, y0, x1, y1, z0, z1) {
    corners[0] = vertex(x0, y0, z0); corners[1] = vertex(x1, y0, z1)
    corners[2] = vertex(x1, y1, z1); corners[3] = vertex(x0, y1, z0)
}

# One face, looking up.
function sheet(x0, y0, x1, y1, z0, z1,    c) {
    rectangle(c, x0, y0, x1, y1, z0, z1)
    quad(c[0], c[1], c[2], c[3])
}

# Closes a solid between two convex rings of vertices.
function solid(below, above, count,    i, j) {
    for (i = 0; i < count; i++) {
        j = (i + 1) % count
        quad(below[i], below[j], above[j], above[i])
    }
    for (i = 2; i < count; i++) {
        triangle(above[0], above[i - 1], above[i])
        triangle(below[0], below[i], below[i - 1])
    }
}

# A slab whose top runs from z0 at x0 to z1 at x1.
function ramp(x0, y0, x1, y1, z0, z1, thickness,    below, above) {
    rectangle(below, x0, y0, x1, y1, z0 - thickness, z1 - thickness)
    rectangle(above, x0, y0, x1, y1, z0, z1)
    solid(below, above, 4)
}

function box(x0, y0, x1, y1, bottom, top) { ramp(x0, y0, x1, y1, top, top, top - bottom) }
function post(x, y, half, bottom, top) { box(x - half, y - half, x + half, y + half, bottom, top) }

# Steps of at most 25, from z0 at x0 to z1 at x1, with room to walk beneath.
function stairs(x0, y0, x1, y1, z0, z1,    count, i, tread, top) {
    count = int((abs(z1 - z0) + 24) / 25)
    tread = (x1 - x0) / count
    for (i = 0; i < count; i++) {
        top = whole(z0 + (z1 - z0) * (i + (z1 > z0)) / count)
        box(x0 + i * tread, y0, x0 + (i + 1) * tread, y1, top - 40, top)
    }
}

# A round solid that may taper.
function column(x, y, sides, bottom, bottom_radius, top, top_radius,    i, c, s, below, above) {
    for (i = 0; i < sides; i++) {
        c = cos(i * 360 / sides * RADIANS); s = sin(i * 360 / sides * RADIANS)
        below[i] = vertex(x + c * bottom_radius, y + s * bottom_radius, bottom)
        above[i] = vertex(x + c * top_radius, y + s * top_radius, top)
    }
    solid(below, above, sides)
}

# A wall along X, with a door 230 high unless its width is 0.
function wall_x(x0, x1, y, thickness, bottom, top, door_at, door_width,    y0, y1) {
    y0 = y - thickness / 2; y1 = y + thickness / 2
    if (!door_width) return box(x0, y0, x1, y1, bottom, top)
    box(x0, y0, door_at - door_width / 2, y1, bottom, top)
    box(door_at + door_width / 2, y0, x1, y1, bottom, top)
    box(door_at - door_width / 2, y0, door_at + door_width / 2, y1, bottom + 230, top)
}

function wall_y(y0, y1, x, thickness, bottom, top, door_at, door_width) {
    quarter_turn(1)
    wall_x(y0, y1, -x, thickness, bottom, top, door_at, door_width)
    quarter_turn(-1)
}

function quarter_turn(sign,    old_cos) {
    old_cos = turn_cos
    turn_cos = -sign * turn_sin; turn_sin = sign * old_cos
}

# Four walls round the origin. Each side's argument is the width of a door in its middle, or 0.
function room(half_x, half_y, thickness, bottom, top, south, east, north, west,    reach) {
    reach = half_x + thickness / 2
    wall_x(-reach, reach, -half_y, thickness, bottom, top, 0, south)
    wall_x(-reach, reach, half_y, thickness, bottom, top, 0, north)
    wall_y(-half_y, half_y, half_x, thickness, bottom, top, 0, east)
    wall_y(-half_y, half_y, -half_x, thickness, bottom, top, 0, west)
}

function gable_roof(half_x, half_y, eaves, ridge) {
    ramp(-half_x, -half_y, 0, half_y, eaves, ridge, 15)
    ramp(0, -half_y, half_x, half_y, ridge, eaves, 15)
}

# The scenarios ignore Leaves*.
function tree(x, y, z, height) {
    place(x, y, z, 0)
    numbered("Trunk"); column(0, 0, 6, -60, 40, height / 2, 22)
    numbered("Leaves"); column(0, 0, 8, height / 3, height / 3, height, 0)
    place(0, 0, 0, 0)
}

# From its floor, a crate 176 high has its top and that floor equally far from the player location.
function crate(x, y, z, height, degrees) {
    place(x, y, z, degrees)
    numbered("Crate"); post(0, 0, 90, 0, height)
    place(0, 0, 0, 0)
}
