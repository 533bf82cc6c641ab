# Reads obsmat.txt and groups.txt. Writes to `folder` a scenario and a recording for each group, and
# "companions": where each really was and where the baselines put it. The first one listed is the
# parent. Offsets are measured on the first 2 s that the group shares, and scored on the rest.
BEGIN { ROW_FRAMES = 10; ROW_SECONDS = 0.4; ROW_TICKS = 12; FITTED = 5; LEAST_ROWS = 10 }

{ sub(/\r$/, "") }

NR == FNR {
    id = $2 + 0; frame = $1 + 0
    X[id, frame] = 100 * $3; Y[id, frame] = 100 * $5
    if (!(id in first) || frame < first[id]) first[id] = frame
    next
}

NF > 1 && shared_rows() >= LEAST_ROWS {
    name = "group" FNR
    write_recording()
    for (member = 2; member <= NF; member++) {
        fit(member)
        write_companion(member)
    }
    write_scenario()
}

# Fills x and y, by member and row, for as long as all are in view.
function shared_rows(    start, i, frame) {
    for (i = 1; i <= NF; i++) if (first[$i] > start) start = first[$i]
    for (rows = 0; ; rows++) {
        frame = start + rows * ROW_FRAMES
        for (i = 1; i <= NF; i++) {
            if (!(($i, frame) in X)) return rows
            x[i, rows] = X[$i, frame]; y[i, rows] = Y[$i, frame]
        }
    }
}

# Sets (hx, hy) to the parent's direction between two rows. A standing parent keeps its last.
function head(from, to,    dx, dy, norm) {
    dx = x[1, to] - x[1, from]; dy = y[1, to] - y[1, from]; norm = sqrt(dx * dx + dy * dy)
    if (norm > 1) { hx = dx / norm; hy = dy / norm }
}

function fit(i,    row) {
    east = north = hy = 0; hx = 1
    for (row = 0; row < FITTED; row++) {
        east += (x[i, row] - x[1, row]) / FITTED; north += (y[i, row] - y[1, row]) / FITTED
    }
    head(0, FITTED - 1)
    first_yaw = atan2(hy, hx) * 45 / atan2(1, 1)
    ahead[i] = east * hx + north * hy; left[i] = north * hx - east * hy
}

function write_companion(i,    row, px, py) {
    for (row = FITTED; row < rows; row++) {
        px = x[1, row]; py = y[1, row]
        head(row - 1, row)
        printf "%s,%d,%d,%f,%f,%f,%f,%f,%f,%f,%f\n", name, row * ROW_TICKS, i - 2, x[i, row], y[i, row],
            px, py, px + east, py + north,
            px + ahead[i] * hx - left[i] * hy, py + ahead[i] * hy + left[i] * hx > (folder "/companions")
    }
}

function write_recording(    file, row) {
    file = folder "/" name ".csv"
    fit(1)
    print "t,x,y,z,yaw" > file
    for (row = 0; row < rows; row++)
        printf "%.1f,%f,%f,0,%f\n", row * ROW_SECONDS, x[1, row], y[1, row], first_yaw > file
    close(file)
}

# The place that a companion has in a row 100 apart: only its side and its rank are used.
function abreast_offset(i,    rank, other) {
    for (other = 2; other <= NF; other++)
        rank += left[other] * left[i] > 0 && left[other] ^ 2 < left[i] ^ 2
    return (left[i] < 0 ? -100 : 100) * (rank + 1)
}

function mean_speed(    row, walked) {
    for (row = 1; row < rows; row++)
        walked += sqrt((x[1, row] - x[1, row - 1]) ^ 2 + (y[1, row] - y[1, row - 1]) ^ 2)
    walked /= (rows - 1) * ROW_SECONDS
    return walked < 1 ? 1 : walked
}

function behaviour(title, settings) {
    return "{\"name\": \"" title "\", \"type\": \"formation\", " settings "}"
}

function write_scenario(    file, i, pairs, sides, lefts, player) {
    for (i = 2; i <= NF; i++) {
        pairs = pairs (i > 2 ? ", " : "") sprintf("[%.1f, %.1f]", ahead[i], left[i])
        lefts = lefts (i > 2 ? ", " : "") sprintf("%.1f", left[i])
        sides = sides (i > 2 ? ", " : "") abreast_offset(i)
    }
    file = folder "/" name ".json"
    player = "\"parent\": \"player\", "
    print "{\"level\": {\"file\": \"street.obj\"}, \"recordings\": {\"files\": [\"" name ".csv\"]}," > file
    print "\"behaviours\": [" behaviour("custom", player "\"shape\": \"custom\", \"offsets\": [" pairs "]") "," > file
    print behaviour("abreast", player "\"offsets\": [" sides "]") "," > file
    print behaviour("column", player "\"shape\": \"column\", \"count\": " (NF - 1)) "," > file
    print behaviour("waypoints", "\"duration\": 600, \"speed\": " mean_speed() ", \"offsets\": [" lefts "]") "]}" > file
    close(file)
}
