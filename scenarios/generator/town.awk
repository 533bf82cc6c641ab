# A walled town, 80 m across, of houses with walls 10 thick and doors down to 120 wide.

BEGIN {
    object("Street"); sheet(-4000, -4000, 4000, 4000, 0, 0)
    object("TownWall"); room(3980, 3980, 40, 0, 400)
    # From north to south: Gabled house, Flat roof with stairs, Sealed room, Alley, Market.
    split("GFGSG FAGFG GSMGF FGFAS GGSFG", plan, " ")
    for (row = 1; row <= 5; row++)
        for (lot = 1; lot <= 5; lot++)
            build(substr(plan[row], lot, 1), (lot - 3) * 1500, (3 - row) * 1500)
    place(0, 0, 0, 0)
    object("BlockerEast"); box(2240, -700, 2260, 700, 0, 600)
    object("BlockerMarket"); box(-600, 740, 600, 760, 0, 600)
    crate(750, 2250, 0, 176, 0); crate(-2250, 750, 0, 176, 15); crate(-750, -2250, 0, 80, 0)
    crate(2250, -2250, 0, 176, 40); crate(-2250, -750, 0, 80, 30); crate(750, -750, 0, 176, 0)
    tree(-750, 2250, 0, 700); tree(2250, 2250, 0, 800); tree(-2250, -2250, 0, 750)
}

function build(kind, x, y,    degrees) {
    degrees = 90 * int(random(0, 4))
    if (kind == "G") gabled_house(x, y, degrees)
    if (kind == "F") flat_house(x, y, degrees)
    if (kind == "S") sealed_house(x, y, degrees)
    if (kind == "A") alley(x, y, degrees)
    if (kind == "M") market(x, y)
}

# Every third stands askew, with wider doors, since the navmesh's cells narrow those.
function gabled_house(x, y, degrees,    askew, door) {
    askew = ++gabled_houses % 3 == 0
    door = askew ? 180 : 120
    place(x, y, 0, degrees + (askew ? 17 : 0))
    numbered("House")
    room(450, 500, 10, 0, 320, door, 0, 200, door)
    wall_x(-450, 450, 170, 10, 0, 320, 220, door)
    numbered("Roof"); gable_roof(500, 550, 310, 560 + 60 * (gabled_houses % 4))
}

function flat_house(x, y, degrees) {
    place(x, y, 0, degrees)
    numbered("House")
    room(450, 400, 10, 0, 280, 0, 150, 120, 150)
    box(-455, -405, 455, 405, 280, 300)
    wall_x(-455, 455, 400, 10, 300, 390)
    numbered("Stairs")
    stairs(-400, -605, 200, -405, 0, 300); box(200, -605, 455, -405, 280, 300)
}

# There is floor inside, and so navmesh, but no way in.
function sealed_house(x, y, degrees) {
    place(x, y, 0, degrees)
    numbered("Sealed")
    room(450, 450, 10, 0, 330)
    box(-455, -455, 455, 455, 330, 350)
    numbered("Awning"); ramp(455, -300, 680, 300, 290, 240, 5)
}

# An L-bend 160 wide, round a yard.
function alley(x, y, degrees) {
    place(x, y, 0, degrees)
    numbered("Alley")
    wall_x(-550, 555, -550, 10, 0, 300); wall_y(-550, 550, 550, 10, 0, 300)
    wall_x(-550, 385, -380, 10, 0, 300, -100, 120); wall_y(-380, 550, 380, 10, 0, 300)
    numbered("Fence"); wall_x(-550, 100, 400, 10, 0, 70)
}

function market(x, y,    i, c) {
    place(x, y, 0, 0)
    object("Fountain"); column(0, 0, 12, 0, 200, 40, 200); column(0, 0, 8, 40, 50, 260, 25)
    for (i = 0; i < 4; i++) {
        place(x, y, 0, 45 + 90 * i)
        numbered("Stall")
        box(560, -130, 640, 130, 0, 95)
        post(620, -150, 8, 0, 250); post(620, 150, 8, 0, 250)
        # Half the canopies look down only, so down-rays pass and line traces do not.
        rectangle(c, 380, -170, 660, 170, 230, 260)
        if (i % 2) quad(c[0], c[1], c[2], c[3])
        else quad(c[3], c[2], c[1], c[0])
    }
}
