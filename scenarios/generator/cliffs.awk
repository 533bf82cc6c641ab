# Mesas over a void, 88 m across. Narrow spans join most; the stacks take a jump. Only the beach
# and the ledges lie beneath any edge, so a prediction past the others meets nothing.

BEGIN {
    mesa("Hub", 0, 0, 1400, 600)
    mesa("West", -3200, 300, 1200, 300)
    mesa("North", -500, 3200, 1200, 1100)
    mesa("East", 3200, 900, 1200, 900)
    mesa("South", 900, -3100, 1150, 200)
    mesa("Peak", 2500, 3600, 800, 1400)
    mesa("Stack1", -1850, 1750, 560, 520)
    mesa("Stack2", -2750, 2400, 420, 470)
    mesa("Stack3", 1850, -1150, 600, 560)
    mesa("Stack4", 3050, -1150, 470, 600)
    span("Hub", "West", 150); span("Hub", "North", 120); span("Hub", "East", 200)
    span("Hub", "South", 150); span("North", "Peak", 110); span("East", "Peak", 130)
    beach()
    terraces()
    place(0, 0, 600, 30); object("Arch")
    post(0, -350, 70, 0, 620); post(0, 350, 70, 0, 620); box(-160, -480, 160, 480, 620, 720)
    place(3200, 900, 900, 0); object("Overhang")
    column(300, 0, 7, 0, 130, 330, 90); column(300, 0, 9, 330, 420, 400, 520)
    place(-450, 3150, 1100, 8); object("Ruin"); room(420, 330, 40, 0, 260, 220, 220, 0, 0)
    place(-2100, -2400, -400, -35); object("Wreck")
    wall_x(-700, 700, -220, 20, 0, 300); wall_x(-700, 300, 220, 20, 0, 300)
    ramp(-700, -230, 100, 230, 320, 320, 20)
    place(0, 0, 0, 0)
    tree(-3500, 700, 300, 600); tree(-1150, 3600, 1100, 700); tree(1200, -3500, 200, 650)
    crate(-600, -500, 600, 176, 10); crate(-3000, -200, 300, 80, 0)
    # Unwalkably steep, and just where the ray's lower end passes, 25,000 below the player.
    object("Abyss"); sheet(1600, 2900, 1750, 4200, -23660, -23490)
}

# A flat top with a ragged edge, between 85% and all of `radius` out.
function mesa(name, x, y, radius, z,    sides, i, j, reach, c, s, centre, root, rim, foot) {
    mesa_x[name] = x; mesa_y[name] = y; mesa_z[name] = z; mesa_radius[name] = radius
    object(name)
    sides = 10 + int(radius / 80)
    for (i = 0; i < sides; i++) {
        reach = radius * random(0.85, 1)
        c = reach * cos(i * 360 / sides * RADIANS); s = reach * sin(i * 360 / sides * RADIANS)
        rim[i] = vertex(x + c, y + s, z)
        foot[i] = vertex(x + 0.8 * c, y + 0.8 * s, -900)
    }
    centre = vertex(x, y, z); root = vertex(x, y, -1500)
    for (i = 0; i < sides; i++) {
        j = (i + 1) % sides
        triangle(centre, rim[i], rim[j])
        quad(foot[i], foot[j], rim[j], rim[i])
        triangle(root, foot[j], foot[i])
    }
}

# A slope between two mesas, with a level landing at each end.
function span(from, to, half_width,    dx, dy, start, end) {
    dx = mesa_x[to] - mesa_x[from]; dy = mesa_y[to] - mesa_y[from]
    start = mesa_radius[from] * (mesa_z[from] < mesa_z[to] ? 0.75 : 1)
    end = distance(dx, dy) - mesa_radius[to] * (mesa_z[to] < mesa_z[from] ? 0.75 : 1)
    place(mesa_x[from], mesa_y[from], 0, atan2(dy, dx) / RADIANS)
    object("Span" from to)
    box(start - 300, -half_width, start, half_width, mesa_z[from] - 25, mesa_z[from])
    ramp(start, -half_width, end, half_width, mesa_z[from], mesa_z[to], 25)
    box(end, -half_width, end + 300, half_width, mesa_z[to] - 25, mesa_z[to])
    place(0, 0, 0, 0)
}

function beach() {
    object("Beach"); column(-2000, -2100, 14, -900, 1500, -400, 1900)
    object("BeachPath")
    ramp(-1700, -3250, -250, -2950, -400, 200, 30); box(-250, -3250, 100, -2950, 170, 200)
}

# Shelves down the hub's south-west face: each a drop from the last, with no way back up.
function terraces(    i) {
    place(0, 0, 0, 225)
    object("Ledges")
    for (i = 0; i < 3; i++) box(900, -450, 1700 + 350 * i, 450, 290 - 250 * i, 350 - 250 * i)
}
