#!/usr/bin/env bash
# No command trusts a damaged baked file, and accept mends it. nav.baked_file tries every byte.
# shellcheck source=tests/faults/faults.sh
source tests/faults/faults.sh

baked=scenarios/yard.baked
heel 0 accept
keep
empty() { : >$baked; }
zero_a_block() { dd if=/dev/zero of=$baked bs=16 seek=4 count=1 conv=notrunc status=none; }
append_a_copy() { cat kept/$baked >>$baked; }

for damage in empty zero_a_block append_a_copy; do
    $damage
    for command in run check compare; do
        refused 'yard.baked: this baked file is damaged' $command --json reports/a.json
    done
    heel 0 accept
    files | diff before - || fail "accept did not mend it after $damage"
done
