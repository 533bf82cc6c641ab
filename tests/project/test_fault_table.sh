#!/usr/bin/env bash
# Every fault in ci/faults.txt still applies to the sources, and a table that does not is refused.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

diff <(ci/plant-faults --list) <(sed -n 's/^fault //p' ci/faults.txt)
diff <(ci/plant-faults --list 'fallback-t*' horizon-default) - <<'END_LIST'
horizon-default
fallback-takes-first
END_LIST

# refused MESSAGE ARGUMENT...
refused() {
    local status=0 output
    output=$(ci/plant-faults --list "${@:2}" 2>&1) || status=$?
    [[ $status == 2 && $output == *"$1"* ]] || { echo "expected $1; status $status: $output" && exit 1; }
}

# bad_table MESSAGE LINE...: the lines come after one that names a file.
bad_table() {
    printf '%s\n' 'file core/ai/projection/stay.c' "${@:2}" >"$work/table"
    refused "$1" --table "$work/table"
}

refused 'no fault matches "typo"' typo
refused 'cannot read the table' --table "$work/absent"
refused '--table needs a file' --table
bad_table 'table:3: core/ai/projection/stay.c does not hold "st*y"' 'fault a' '- st*y' '+ x'
bad_table 'holds "(void)" more than once' 'fault a' '- (void)' '+'
bad_table 'table:4: this changes nothing' 'fault a' '- return true' '+ return true'
bad_table 'table:3: a fault needs a "-" line' 'fault a' '+ x'
bad_table 'table:3: the last fault is unfinished' 'fault a' '- return true'
bad_table 'table:5: a fault needs a name of its own' 'fault a' '- return true' '+' 'fault a'
bad_table 'table:5: give the reason' 'fault a' '- return true' '+' 'equivalent'
bad_table 'table:4: there is no file "gone.c"' 'file gone.c' 'fault a' '- x'
bad_table 'table:2: there is no tests/ai/test_gone.c' 'tests gone'
bad_table 'table:2: unexpected "falt"' 'falt a'
