# A tower of four storeys and a roof terrace in a 64 m court, which is ground zero. A cellar runs
# under both, so that the ground-zero short cut is wrong for a player down there.

BEGIN {
    STOREY = 500; CELLAR = -400; SIDE = 1500; WELL = 600
    court()
    cellar()
    object("Storeys")
    for (n = 1; n <= 4; n++) storey(n * STOREY)
    for (n = 0; n < 4; n++) { walls(n * STOREY); flights(n) }
    lantern()
    outside_ramp()
    for (n = 0; n < 4; n++) crate(n % 2 ? -1050 : 1050, 400, n * STOREY, 176, 0)
    crate(2300, 2200, 0, 176, 30); crate(-2400, 2300, 0, 80, 0); crate(2200, 0, CELLAR, 176, 0)
    for (x = -2400; x <= 2400; x += 1200) tree(x, 2850, 0, 650)
}

# A slab from (x0, y0) to (x1, y1) with a hole from (a0, b0) to (a1, b1).
function pierced_slab(x0, y0, x1, y1, a0, b0, a1, b1, z) {
    box(x0, y0, x1, b0, z - 30, z); box(x0, b1, x1, y1, z - 30, z)
    box(x0, b0, a0, b1, z - 30, z); box(a1, b0, x1, b1, z - 30, z)
}

function court() {
    # Level with the court: the earlier object wins the tie, so Paving lifts the short cut and
    # Inlay does not. The rug is near enough to count as the same surface.
    object("Paving"); sheet(1600, -900, 2200, -300, 0, 0)
    object("Court")
    pierced_slab(-3200, -3200, 0, 3200, -2700, -200, -1800, 200, 0)
    pierced_slab(0, -3200, 3200, 3200, 1800, 700, 2700, 1050, 0)
    object("Inlay"); sheet(2300, -900, 2900, -300, 0, 0)
    object("Rug"); sheet(-400, -400, 400, 400, 0.05, 0.05)
    object("CourtWall"); room(3190, 3190, 20, 0, 250)
}

function cellar(    x) {
    object("Cellar")
    sheet(-2900, -1200, 2900, 1200, CELLAR, CELLAR)
    room(2900, 1200, 20, CELLAR, -30)
    wall_y(-1200, 1200, -900, 20, CELLAR, -30, -500, 200)
    wall_y(-1200, 1200, 900, 20, CELLAR, -30, 300, 200)
    for (x = -2100; x <= 2100; x += 1400) post(x, -750, 40, CELLAR, -30)
    object("CellarRamp"); ramp(-2700, -200, -1800, 200, 0, CELLAR, 30)
    object("CellarStairs"); stairs(1800, 700, 2700, 1050, CELLAR, 0)
}

# A gallery round the open well, with a slot on each of two sides for the flights.
function storey(z) {
    pierced_slab(-SIDE, -1100, SIDE, 1100, -WELL, -WELL, WELL, WELL, z)
    box(-SIDE, -SIDE, -WELL, -1100, z - 30, z); box(WELL, -SIDE, SIDE, -1100, z - 30, z)
    box(-SIDE, 1100, -WELL, SIDE, z - 30, z); box(WELL, 1100, SIDE, SIDE, z - 30, z)
}

function flights(n) {
    numbered("Stairs"); stairs(-WELL, -SIDE, WELL, -1100, n * STOREY, (n + 1) * STOREY)
    numbered("Ramp"); ramp(-WELL, 1100, WELL, SIDE, (n + 1) * STOREY, n * STOREY, 30)
}

function walls(z,    i) {
    numbered("Walls")
    room(SIDE + 10, SIDE + 10, 20, z, z + STOREY, z ? 0 : 300, 300, z ? 0 : 300, 300)
    for (i = 0; i < 4; i++) post(i % 2 ? 650 : -650, i < 2 ? 650 : -650, 30, z, z + STOREY - 30)
    if (z < 2 * STOREY) return
    numbered("Balconies")
    box(SIDE, -500, SIDE + 450, 500, z - 30, z); box(-SIDE - 450, -500, -SIDE, 500, z - 30, z)
}

# Seen from the gallery at 500, the court is exactly at the tolerance. From the one at 1,000 no
# surface in the well is within it, and the fallback weighs these three panes against the cellar:
# the first is nearer, the second exactly as near, and the third further.
function lantern(    i) {
    object("Lantern")
    box(-WELL, -WELL, -200, WELL, 2280, 2300)
    box(-200, -WELL, 200, WELL, 2556, 2576)
    box(200, -WELL, WELL, WELL, 2880, 2900)
    for (i = -1; i <= 1; i += 2) {
        post(-WELL - 20, i * 620, 20, 2000, 2300); post(WELL + 20, i * 620, 20, 2000, 2900)
        ramp(-WELL, i * 620 - 20, WELL, i * 620 + 20, 2300, 2900, 40)
    }
}

# Up the outside to the first floor's east door.
function outside_ramp() {
    object("OutsideRamp")
    box(SIDE, -1500, SIDE + 400, 300, STOREY - 30, STOREY)
    place(SIDE + 200, -1500, 0, -90); ramp(0, -200, 1300, 200, STOREY, 0, 30)
    place(0, 0, 0, 0)
}
