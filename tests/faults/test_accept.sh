#!/usr/bin/env bash
# heel accept is killed before each of its steps on the disk, or another runs at that moment.
# shellcheck source=tests/faults/faults.sh
source tests/faults/faults.sh

rehearse kill 0 accept
for ((number = 1; number <= chances; number++)); do
    under kill "$number" accept
    equal "$status" 137
    nothing_is_half_done '/\\.heel-.*\\.tmp$'
    # The gate passes only if nothing was left to do, and the next accept finishes the job.
    files | grep -v '\.tmp$' | cmp -s after - && verdict=0 || verdict=1
    heel "$verdict" check
    heel 0 accept
    files | grep -v '\.tmp$' | diff after - || fail "$trial was not made good"
done

for ((number = 1; number <= chances; number++)); do
    SHIM_COMMAND="'$HEEL' accept" under meanwhile "$number" accept
    ended_cleanly 0 'no failure will do'
done

# Where the two disagree, each golden is the whole of one's or of the other's.
restore
heel 0 accept --set '*.horizon=0.2'
files >other
for ((number = 1; number <= chances; number++)); do
    SHIM_COMMAND="'$HEEL' accept --set '*.horizon=0.2'" under meanwhile "$number" accept
    equal "$status" 0
    equal "$(files | grep -vxFf after -f other)" ''
    equal "$(files | wc -l)" "$(wc -l <after)"
done
