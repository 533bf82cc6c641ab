#!/usr/bin/env bash
# bench/ratios takes geometric means, judges them against the targets, and refuses bad options.
set -euo pipefail

bench=$(dirname -- "$0")/../../bench

# run SCENE KIND DOWN_FIRST LINE SWEEP
run() {
    printf '{"scene": "%s", "queries_from": "%s",
        "ratios": {"down_first": %s, "line": %s, "sweep": %s},
        "build": {"ratio": 0.6, "heel_bytes": 400, "peer_bytes": 100}}\n' "$@"
}

diff - <({
    run near recorded 4 0.5 100
    run near random 6 2 20
    run far recorded 9 8 100
    run far random 6 2 80
    run heightfield recorded 12 1 1
} | jq -rs -f "$bench/scene_set/table.jq" | tr -d '`' | sed -n '3,/^$/p') <<'END'
| down_first | 5x | 6x | 6x | 4x (near, recorded) | met |
| heightfield | 8x | 12x |  | 12x (heightfield, recorded) | met |
| heightfield_memory | 10x | 0.25x |  | 0.25x (heightfield, recorded) | missed |
| line | 1.25x | 2x | 2x | 0.5x (near, recorded) | missed on a scene |
| sweep | 50x | 100x | 40x | 20x (near, random) | missed |
| build_time | 0.5x | 0.6x | 0.6x | 0.6x (near, recorded) | met |
| build_memory | 0.5x | 0.25x | 0.25x | 0.25x (near, recorded) | missed |

END

# refuses MESSAGE ARGUMENT...
refuses() {
    local status=0 message
    message=$("$bench/ratios" "${@:2}" 2>&1) || status=$?
    [[ $status == 2 && $message == *"$1"* ]] || {
        echo "bench/ratios ${*:2} gave status $status and: $message"
        exit 1
    }
}

refuses 'no scene "moon"' --scenes terrain,moon
refuses "--loops needs a value" --loops
refuses "no option --quickly" --quickly
