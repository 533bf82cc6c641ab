# shellcheck shell=bash
# Sourced by the tests of the heel command. It moves to a new folder that holds scenarios/yard.json:
# flat ground, and a bridge 400 above it from x = 0 to 610.
set -euo pipefail

HEEL=$(realpath "${HEEL:-build/heel}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "line ${BASH_LINENO[-2]}: $*"
    tail -n 60 out err
    exit 1
}

# heel STATUS ARGUMENT...: runs it, leaving its output in the files out and err.
heel() {
    local status=0
    "$HEEL" "${@:2}" >out 2>err || status=$?
    [[ $status == "$1" ]] || fail "heel ${*:2} gave status $status, not $1"
}

# has FILE TEXT, and lacks FILE TEXT. Line breaks count as spaces.
has() { [[ $(tr '\n' ' ' <"$1") == *"$2"* ]] || fail "$1 lacks: $2"; }
lacks() { [[ $(tr '\n' ' ' <"$1") != *"$2"* ]] || fail "$1 has: $2"; }
equal() { [[ $1 == "$2" ]] || fail "got $1, not $2"; }

# holds FILTER: jq finds it true of the last output. `of(NAME)` is that behaviour's result.
holds() {
    jq -e "def of(name): .results[] | select(.behaviour == name); $1" out >/dev/null ||
        fail "not true: $1"
}

# refused TEXT ARGUMENT...: status 2, with that message.
refused() {
    heel 2 "${@:2}"
    has err "$1"
}

# slab NAME X0 X1 Z
slab() {
    printf 'o %s\n' "$1"
    printf 'v %s %s %s\n' "$2" -600 "$4" "$3" -600 "$4" "$3" 600 "$4" "$2" 600 "$4"
    echo 'f -4 -3 -2 -1'
}

# level BRIDGE_HEIGHT
level() {
    { slab Ground -1500 1500 0 && slab Bridge 0 610 "$1"; } >scenarios/yard.obj
}

# walk ID FROM_X TO_X Y [SECONDS]: along the ground, in 4 s unless told.
walk() { printf '%s,%s,%s,%s,0\n' "$1" 0 "$2" "$4" "$1" "${5:-4}" "$3" "$4"; }

# Writes the recording: `under` passes below the bridge, `away` keeps clear, then standard input.
walks() {
    { echo id,t,x,y,z && walk under -605 595 0 && walk away -1200 -600 100 && cat; } \
        >scenarios/walks.csv
}

# scenario BEHAVIOUR...
scenario() {
    local IFS=,
    echo "{\"level\": {\"file\": \"yard.obj\"}, \"recordings\": {\"files\": [\"walks.csv\"]},
           \"behaviours\": [$*]}" >scenarios/yard.json
}

# projection METHOD [MORE_KEYS]
projection() {
    echo "{\"name\": \"$1\", \"type\": \"projection\", \"method\": \"$1\"${2:+, $2}}"
}

mkdir scenarios
level 400
walks </dev/null
scenario "$(projection simple)" "$(projection complex)"
