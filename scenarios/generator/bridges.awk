# 90 by 70 m of quays along a dry canal, crossed at heights below, at and above the tolerance of 500.

BEGIN {
    BED = -300
    quays()
    place(-3400, 0, 0, 90); object("StreetBridge"); deck(600, 300, 0)
    place(-2000, 0, 0, 90); object("Footbridge260"); bridge(1100, 150, 260, 700)
    place(-500, 0, 0, 90); object("Bridge400"); bridge(1900, 300, 400, 1100)
    place(1200, 0, 0, 90); object("Bridge500"); bridge(1800, 250, 500, 1200)
    place(3100, 0, 0, 75); object("DoubleDeck"); double_deck()
    place(0, 1300, 0, 0); object("Viaduct900"); viaduct()
    place(0, -1350, 0, 0); object("Overpass700"); overpass()
    place(0, 0, 0, 0)
    for (x = -4000; x <= 4000; x += 1600) tree(x, -3250, 0, 700)
    crate(-2700, -900, 0, 176, 0); crate(300, 850, 0, 176, 20); crate(2000, 2400, 0, 80, 45)
    crate(-1200, 200, BED, 176, 10); crate(2100, -250, BED, 80, 0); crate(-2900, 2500, 0, 176, 0)
}

function quays() {
    object("Quays")
    sheet(-4500, -3500, 4500, -600, 0, 0); sheet(-4500, 600, 4500, 3500, 0, 0)
    object("Canal")
    sheet(-4500, -600, 4500, 600, BED, BED)
    wall_x(-4500, 4500, -590, 20, BED, 0); wall_x(-4500, 4500, 590, 20, BED, 0)
    object("Slipways")
    box(-4500, -580, -4300, -300, -30, 0); ramp(-4300, -580, -3400, -300, 0, BED, 30)
    box(-1750, 300, -1500, 580, -30, 0); stairs(-1500, 300, -1000, 580, 0, BED)
    box(600, -580, 850, -300, -30, 0); ramp(-200, -580, 600, -300, BED, 0, 30)
    box(4250, 300, 4500, 580, -30, 0); stairs(3750, 300, 4250, 580, BED, 0)
    object("Boundary"); room(4490, 3490, 20, BED, 150)
}

# Parapets guard only the middle, so there is room to jump off.
function deck(half_length, half_width, z) {
    box(-half_length, -half_width, half_length, half_width, z - 40, z)
    wall_x(-500, 500, 10 - half_width, 20, z, z + 100)
    wall_x(-500, 500, half_width - 10, 20, z, z + 100)
}

function piers(x, half_width, z) {
    post(x, 40 - half_width, 35, 0, z - 40); post(x, half_width - 40, 35, 0, z - 40)
}

function bridge(half_length, half_width, z, approach) {
    deck(half_length, half_width, z)
    piers(-700, half_width, z); piers(700, half_width, z)
    ramp(-half_length - approach, -half_width, -half_length, half_width, 0, z, 40)
    ramp(half_length, -half_width, half_length + approach, half_width, z, 0, 40)
}

# One object with three surfaces above each other.
function double_deck() {
    bridge(900, 400, 250, 700)
    box(-900, -400, 900, 400, 540, 580)
    box(-1100, 400, -650, 650, 540, 580); ramp(-2400, 400, -1100, 650, 0, 580, 40)
    piers(-850, 400, 580); piers(850, 400, 580)
    box(-500, -450, 500, 450, 1150, 1170)
    piers(-450, 450, 1190); piers(450, 450, 1190)
}

function viaduct(    x) {
    deck(2400, 300, 900)
    for (x = -2300; x <= 2300; x += 1150) if (x != 1150) piers(x, 300, 900)
    ramp(-4200, -300, -2400, 300, 0, 900, 40)
    place(2200, 1600, 0, 90); stairs(0, -150, 1500, 150, 900, 0)
}

function overpass() {
    place(-700, -1450, 0, 0)
    deck(1300, 200, 700)
    piers(-1200, 200, 700); piers(1200, 200, 700)
    ramp(-3000, -200, -1300, 200, 0, 700, 40)
}
