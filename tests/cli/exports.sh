# shellcheck shell=bash
# Rewrites a level and recordings from heel's space into another, as an engine would save them.

CONVERT='
    function convert(x, y, z,    flip) {
        split(space, part, ",")
        unit = part[1] == "m" ? 100 : 1
        y_up = part[2] == "y"
        left = part[3] == "left"
        flip = part[4] == "half_turn" ? -1 : 1
        y *= (y_up == left ? 1 : -1) * flip
        return sprintf("%.5f" OFS "%.5f" OFS "%.5f", flip * x / unit, (y_up ? z : y) / unit, (y_up ? y : z) / unit)
    }'

# export_level SPACE < OBJ, where SPACE is as in m,y,left. A mirror reverses each triangle.
export_level() {
    awk -v space="$1" "$CONVERT"'
        $1 == "v" { print "v", convert($2, $3, $4); next }
        $1 == "f" && left { printf "f"; for (i = NF; i > 1; i--) printf " %s", $i; print ""; next }
        { print }'
}

# export_recordings SPACE HEIGHT_ABOVE_FEET < CSV with id,t,x,y,z and perhaps yaw
export_recordings() {
    awk -F, -v OFS=, -v space="$1" -v height="$2" "$CONVERT"'
        NR == 1 { has_yaw = $6 == "yaw"; print "id,t,x,y,z,yaw"; next }
        { at = convert($3, $4, $5 + height); print $1, $2, at, has_yaw ? ($6 - 90 * y_up) * (left ? -1 : 1) : "" }'
}
