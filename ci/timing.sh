# shellcheck shell=bash
# What ci/time-gate and ci/time-gate-trial share. To be sourced.

# shellcheck source=scripts/lib/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../scripts/lib/common.sh"

work=$root/build/time-gate
rounds=16 threshold=8 alpha=0.0003

# Takes the options out of the arguments, and leaves the rest in `operands`.
read_options() {
    operands=()
    while (($# > 0)); do
        case $1 in
        -h | --help) usage && exit ;;
        --rounds) [[ ${2-} =~ ^(9|[1-9][0-9]{1,2})$ ]] || refuse "--rounds needs a number from 9 to 999" ;;
        --threshold) [[ ${2-} =~ ^[0-9]+(\.[0-9]+)?$ ]] || refuse "--threshold needs a percentage" ;;
        -*) refuse "there is no option $1; see --help" ;;
        *) operands+=("$1") && shift && continue ;;
        esac
        printf -v "${1#--}" %s "$2"
        shift 2
    done
    ((${#operands[@]} <= 1)) || refuse "\"${operands[1]}\" is one argument too many; see --help"
}

# build_in SOURCES FOLDER TARGET...: every side is built with the same options.
build_in() {
    configure_from "$1" "$2" -DCMAKE_BUILD_TYPE=Release -DHEEL_TESTS=OFF
    quietly cmake --build "$2" --parallel "$(core_count)" --target "${@:3}"
}

# Builds the working tree, and records the walks that both sides take their queries from. They are
# few, so that a round is short and both sides meet the same noise.
prepare_tree() {
    install_packages build timing
    mkdir -p "$work"
    say "building the working tree"
    build_in "$root" "$work/tree" heel heel-bench
    jq --arg folder "$root/scenarios/" '.level.file |= $folder + . | .recordings.files = ["walks.csv"]
        | .behaviours |= .[:1]' "$root/scenarios/tower.json" >"$work/tower.json"
    cp "$root/scenarios/tower.baked" "$work"
    quietly "$work/tree/heel" record "$root/scenarios/tower.json" --count 12 --output "$work/walks.csv"
}

# time_once SIDE ROUND: a process of its own, so that memory layout varies between samples.
time_once() {
    quietly "$work/$1/heel-bench" "$work/tower.json" --benchmark_min_time=0.01 \
        --benchmark_out="$work/$1/round-$2.json"
}

# compare_programs OLD NEW: writes a line for each loop to verdict.txt.
compare_programs() {
    local round side order=(old new)
    rm -rf "$work/old" "$work/new"
    mkdir "$work/old" "$work/new"
    cp "$1" "$work/old/heel-bench"
    cp "$2" "$work/new/heel-bench"
    for ((round = 1000; round < 1000 + rounds; round++)); do
        time_once "${order[round % 2]}" "$round"
        time_once "${order[1 - round % 2]}" "$round"
    done
    for side in 0 1; do
        jq -s --argjson side "$side" -f "$root/ci/time-rounds.jq" "$work"/{old,new}/round-*.json \
            >"$work/${order[side]}.json" || fail "the times could not be read"
    done
    # Debian's SciPy is for Debian's Python, whichever comes first on the path.
    quietly "${HEEL_PYTHON:-/usr/bin/python3}" "${HEEL_COMPARE_PY:-/usr/share/benchmark/compare.py}" \
        --dump_to_json "$work/comparison.json" benchmarks "$work/old.json" "$work/new.json"
    jq -r --argjson threshold "$threshold" --argjson alpha "$alpha" -f "$root/ci/time-verdict.jq" \
        "$work/comparison.json" >"$work/verdict.txt" || fail "the comparison could not be read"
}

slower_loops() {
    awk '$1 == "SLOWER" { print $2 }' "$work/verdict.txt" | paste -sd' '
}
