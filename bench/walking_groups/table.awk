# Reads the output of errors.awk, sorted by way and then by error, and prints a row for each way.
function print_row() {
    printf "| %s | %d | %d | %d | %s | %.1f | %.1f | %.1f |\n", set, groups, companions, count, way,
        sum / count, errors[int((count + 1) / 2)], errors[int(0.9 * count + 0.999)]
}

$1 != way {
    if (count) print_row()
    way = $1; count = sum = groups = companions = 0
}

{
    errors[++count] = $2; sum += $2
    groups += !seen[way, $3]++; companions += !seen[way, $3, $4]++
}

END { if (count) print_row() }
