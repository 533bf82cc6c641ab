# 80 m of rolling landscape. A tunnel runs under its ridge, where the landscape short cut is wrong.

BEGIN {
    HALF = 4000; CELL = 100; TUNNEL_END = 1500; TUNNEL_SIDE = 200
    for (i = 0; i < 1024; i++) lattice[i] = random(-1, 1)
    terrain()
    tunnel()
    stone_circle(-2300, 2200)
    lookout(2400, -2300)
    woods()
    # Unwalkably steep, and just where the ray's upper end passes, 25,000 above the player.
    object("Kite"); sheet(-2100, -100, -1950, 100, 24900, 25100)
}

function lattice_at(i, j) { return lattice[i % 32 * 32 + j % 32] }

function noise(x, y, wavelength,    i, j, u, v, south, north) {
    x = (x + HALF) / wavelength; y = (y + HALF) / wavelength
    i = int(x); j = int(y)
    u = smooth_step(0, 1, x - i); v = smooth_step(0, 1, y - j)
    south = lattice_at(i, j) * (1 - u) + lattice_at(i + 1, j) * u
    north = lattice_at(i, j + 1) * (1 - u) + lattice_at(i + 1, j + 1) * u
    return south * (1 - v) + north * v
}

function height(x, y,    z) {
    z = 150 + 330 * noise(x, y, 1900) + 90 * noise(x, y, 800) + 14 * noise(x, y, 300)
    z += 620 * smooth_step(1700, 0, abs(x)) * smooth_step(3600, 600, abs(y))
    z *= smooth_step(300, 1500, distance(abs(x) - TUNNEL_END - 100, y))
    if (abs(x) < TUNNEL_END && abs(y) <= TUNNEL_SIDE) z = max(z, 345)
    return whole(z)
}

function is_tunnel_mouth(x, y) {
    return (x == -TUNNEL_END || x == TUNNEL_END - CELL) && y >= -TUNNEL_SIDE && y < TUNNEL_SIDE
}

function terrain(    x, y, at) {
    object("Terrain")
    for (y = -HALF; y <= HALF; y += CELL)
        for (x = -HALF; x <= HALF; x += CELL) at[x, y] = vertex(x, y, height(x, y))
    for (y = -HALF; y < HALF; y += CELL)
        for (x = -HALF; x < HALF; x += CELL)
            if (!is_tunnel_mouth(x, y))
                quad(at[x, y], at[x + CELL, y], at[x + CELL, y + CELL], at[x, y + CELL])
}

function tunnel() {
    object("Tunnel")
    box(-TUNNEL_END, -TUNNEL_SIDE, TUNNEL_END, TUNNEL_SIDE, -30, 0)
    box(-TUNNEL_END, -TUNNEL_SIDE, TUNNEL_END, TUNNEL_SIDE, 300, 340)
    wall_x(-TUNNEL_END, TUNNEL_END, 15 - TUNNEL_SIDE, 30, 0, 300)
    wall_x(-TUNNEL_END, TUNNEL_END, TUNNEL_SIDE - 15, 30, 0, 300)
}

function stone_circle(x, y,    i) {
    for (i = 0; i < 6; i++) {
        place(x, y, height(x, y), i * 60)
        numbered("Trilith")
        post(620, -150, 50, -400, 420); post(620, 150, 50, -400, 420)
        box(560, -230, 680, 230, 420, 490)
    }
}

function lookout(x, y,    z, i) {
    z = height(x, y) + 450
    place(x, y, 0, 0)
    object("Lookout")
    box(-400, -400, 400, 400, z - 25, z)
    for (i = 0; i < 4; i++) post(i % 2 ? 360 : -360, i < 2 ? 360 : -360, 20, z - 900, z - 25)
    ramp(-1900, -130, -400, 130, height(x - 1900, y) - 30, z, 25)
    place(0, 0, 0, 0)
}

function is_clearing(x, y) {
    return abs(y) < 500 || distance(x + 2300, y - 2200) < 950 || (x > 200 && abs(y + 2300) < 600)
}

function woods(    i, x, y, z, size) {
    for (i = 0; i < 110; i++) {
        x = whole(random(-3800, 3800)); y = whole(random(-3800, 3800)); size = random(0, 1)
        if (is_clearing(x, y)) continue
        z = height(x, y)
        if (i % 3) {
            tree(x, y, z, 600 + 400 * size)
        } else {
            numbered("Boulder")
            column(x, y, 7, z - 150, 150 + 110 * size, z + 60 + 160 * size, 70 + 60 * size)
        }
    }
}
