# Reads "companions" and a trace. Prints "way,error,group,companion" for each sample and each way of
# placing a child. A formation that has finished stays where it ended.
function report(way, x, y) {
    printf "%s,%f,%s,%s\n", way, sqrt((x - row[4]) ^ 2 + (y - row[5]) ^ 2), row[1], row[3]
}

NR == FNR { samples[NR] = $0; next }

FNR > 1 {
    ways[$2]
    X[$1, $2, $5, $4] = $6; Y[$1, $2, $5, $4] = $7; last[$1, $2] = $4
}

END {
    for (sample in samples) {
        split(samples[sample], row, ",")
        report("baseline: on the parent", row[6], row[7])
        report("baseline: fixed compass offset", row[8], row[9])
        report("baseline: rigid offset", row[10], row[11])
        for (way in ways) {
            end = last[row[1], way] + 0
            key = row[1] SUBSEP way SUBSEP row[3] SUBSEP (row[2] + 0 < end ? row[2] : end)
            report(way, X[key], Y[key])
        }
    }
}
