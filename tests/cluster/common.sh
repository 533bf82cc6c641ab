# shellcheck shell=bash
# Sourced by the tests of shards. It gives the yard 24 more walks, most of them under the bridge, and
# a behaviour of each kind.
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
# shellcheck source=tests/cli/yard.sh
source "$project/tests/cli/yard.sh"

# more_walks: standard input joins them.
more_walks() {
    {
        for i in {1..24}; do walk "w$i" $((37 * i - 1100)) $((50 * i - 300)) $((40 * i - 500)); done
        cat
    } | walks
}

# behaviours [BEHAVIOUR...]: those given join them.
# shellcheck disable=SC2120 # The tests pass some.
behaviours() {
    scenario "$(projection simple)" "$(projection complex '"sample": 7')" \
        '{"name": "dogs", "type": "follow", "method": "simple", "count": 2, "sample": 9}' \
        '{"name": "escort", "type": "formation", "shape": "abreast", "offsets": [100],
          "waypoints": [[-1000, 0, 0], [-400, 0, 0]]}' "$@"
}

# shards COMMAND N ARGUMENT...: writes shards/K.json.
shards() {
    rm -rf shards
    for shard in $(seq "$2"); do
        "$HEEL" "$1" "${@:3}" --shard "$shard/$2" --json "shards/$shard.json" >out 2>err ||
            [[ $? == 1 ]] || fail "shard $shard/$2 gave no result"
    done
}

# reports FOLDER STATUS ARGUMENT...: keeps every report of that command in FOLDER.
reports() {
    rm -rf "$1"
    heel "${@:2}" --json "$1/json" --csv "$1/csv" --junit "$1/junit" --markdown "$1/markdown"
    cp out "$1/text"
}

same_reports() { diff -r whole merged || fail "the merge differs from the whole run"; }

# A heel that is killed part-way through the first $DEATHS tries of shard 2. Each try adds a line to
# the file tries.
make_mortal_heel() {
    cat >mortal <<END
#!/usr/bin/env bash
if [[ \$* == *'--shard 2/'* ]] && echo >>tries && ((\$(wc -l <tries) <= DEATHS)); then
    rm -f stuck && mkfifo stuck && exec 3<>stuck
    "$HEEL" "\$@" --trace stuck &
    read -r -t 60 -u 3
    kill -KILL \$!
    wait \$!
    exit
fi
exec -a "$HEEL" "$HEEL" "\$@"
END
    chmod +x mortal
}

# gate STATUS SCRIPT DEATHS ARGUMENT...: runs a script of ci/ with that heel.
gate() {
    local status=0
    rm -f tries
    HEEL=$PWD/mortal DEATHS=$3 "$project/ci/$2" "${@:4}" >out 2>err || status=$?
    [[ $status == "$1" ]] || fail "$2 ${*:4} gave status $status, not $1"
}

# What each scheduler's script must do.
try_gate_script() {
    make_mortal_heel
    heel 0 accept
    heel 0 check
    mv out expected
    gate 0 "$1" 1 3
    diff expected out
    equal "$(wc -l <tries)" 2
    [[ ! $(compgen -G 'heel-shards.*') ]] || fail "the shards' folder was left"

    # A failed gate is a result, and is not tried again. The odd name must reach heel as it is.
    cp -r golden 'my {} golden'
    local change=(--golden 'my {} golden' --set simple.horizon=1.5 --show=5)
    heel 1 check "${change[@]}" --junit expected.xml
    mv out expected
    gate 1 "$1" 0 3 "${change[@]}" --junit merged.xml
    diff expected out
    diff expected.xml merged.xml
    equal "$(wc -l <tries)" 1

    gate 3 "$1" 3 3
    has err 'shards without a result: 2;'
    equal "$(wc -l <tries)" 3

    gate 2 "$1" 0 2 --set nobody.speed=1
    has err 'matches no behaviour'
}

more_walks </dev/null
behaviours
