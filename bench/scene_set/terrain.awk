# Rolling ground of 709 x 709 samples a metre apart, which is just over a million triangles.
# It prints an OBJ file or, with -v format=r16, the same heights as a raw heightmap.

BEGIN {
    SIDE = 709
    for (row = 0; row < SIDE; row++)
        for (column = 0; column < SIDE; column++)
            print_sample(column, row)
    if (format != "r16") print_faces()
}

# In steps of 100/128 cm, as Unreal Engine's landscapes have.
function steps(x, y) {
    return int(32768 + 2500 * sin(x / 67) * cos(y / 83) + 450 * sin((x + 2 * y) / 37) \
               + 25 * sin(x / 2.3) * sin(y / 2.9))
}

function print_sample(column, row,    height) {
    height = steps(column, row)
    if (format == "r16") printf "%c%c", height % 256, int(height / 256)
    else printf "v %d %d %.9g\n", column * 100, -row * 100, (height - 32768) * 100 / 128
}

function print_faces(    row, column, corner) {
    for (row = 0; row < SIDE - 1; row++) {
        for (column = 0; column < SIDE - 1; column++) {
            corner = row * SIDE + column + 1
            print "f", corner, corner + SIDE, corner + SIDE + 1
            print "f", corner, corner + SIDE + 1, corner + 1
        }
    }
}
