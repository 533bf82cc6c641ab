#!/usr/bin/env bash
# `heel bake` writes the baked file, and other commands use it for as long as it is fresh.
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# write_floor HEIGHT
write_floor() {
    printf 'v %s %s\n' "0 0" "$1" "600 0" "$1" "600 600" "$1" "0 600" "$1" >yard.obj
    echo 'f 1 2 3 4' >>yard.obj
}

# expect STATUS PATTERN ARGUMENT...: heel exits so, and all that it prints, as one line, matches.
expect() {
    local wanted=$1 pattern=$2 status=0 output
    shift 2
    output=$("$HEEL" "$@" 2>&1 <<<'nearest 300 300 90') || status=$?
    if [[ $status != "$wanted" || ! ${output//$'\n'/ } =~ $pattern ]]; then
        printf 'heel %s: wanted status %s and /%s/, got %s:\n%s\n' \
            "$*" "$wanted" "$pattern" "$status" "$output"
        exit 1
    fi
}

write_floor 0
expect 0 'yard.baked is absent.*300, ?0]' query --level yard.obj
[[ ! -e yard.baked ]]
expect 0 '^yard.baked: written, 1 polygon$' bake --level yard.obj --jobs 1
cp yard.baked first
expect 0 'up to date' bake --level yard.obj
expect 0 '^\{.*300, ?0]' query --level yard.obj
expect 0 'written' bake --level yard.obj --force --jobs 3
cmp yard.baked first

sed -i 's/$/\r/' yard.obj
expect 0 'up to date' bake --level yard.obj
write_floor 50
expect 0 'yard.baked is stale.*300, ?50]' query --level yard.obj
cmp yard.baked first
write_floor 0

cat >yard.json <<'END'
{"level": {"file": "yard.obj"}, "agent": {"radius": 60},
 "behaviours": [{"name": "walk", "type": "formation", "waypoints": [[99, 99, 0], [500, 99, 0]]}]}
END
expect 0 'yard.baked is stale' query yard.json
rm yard.json

head -c 50 first >yard.baked
expect 2 'yard.baked: this baked file is damaged' query --level yard.obj
expect 0 'written' bake --level yard.obj
cmp yard.baked first

echo 'f 1 2 9' >>yard.obj
expect 2 'yard.obj:6' bake --level yard.obj
cmp yard.baked first

write_floor 0
sed -i 's/f 1 2 3 4/f 4 3 2 1/' yard.obj
expect 0 'no ground that the agent can walk on.* 0 polygons' bake --level yard.obj
expect 0 'null' query --level yard.obj
