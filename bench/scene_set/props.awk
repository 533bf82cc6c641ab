# A floor of two triangles, `half` from its middle to each side. In the middle 60 m stand 400 tables
# with a dozen jars on each. It follows scenarios/generator/shapes.awk.

BEGIN {
    object("Floor"); sheet(-half, -half, half, half, 0, 0)
    for (i = 0; i < 400; i++) {
        place(i % 20 * 300 - 2850 + random(-30, 30), int(i / 20) * 300 - 2850 + random(-30, 30), 0,
              random(0, 180))
        table()
    }
}

function table(    jar) {
    numbered("Table"); box(-60, -40, 60, 40, 70, 76); post(0, 0, 8, 0, 70)
    for (jar = 0; jar < 12; jar++) {
        numbered("Jar")
        column(jar % 4 * 28 - 42, int(jar / 4) * 26 - 26, 8, 76, random(7, 12), random(86, 116), 6)
    }
}
