# shellcheck shell=bash
# Sourced by the tests of recorded tracks.
# shellcheck source=tests/cli/yard.sh
source tests/cli/yard.sh

# recorded TYPE [MORE_KEYS]: a behaviour named engine that reads log.csv.
recorded() {
    echo "{\"name\": \"engine\", \"type\": \"recorded\", \"scored_as\": \"$1\", \"files\": \"log.csv\"${2:+, $2}}"
}

# A scenario with no recordings, whose players therefore come from the log.
engine_scenario() {
    local IFS=,
    echo "{\"level\": \"yard.obj\", \"behaviours\": [$*]}" >scenarios/yard.json
}
