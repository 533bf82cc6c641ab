#!/usr/bin/env bash
# check --repeat names a plug-in whose output depends on more than its case.
# shellcheck source=tests/plugins/plugins.sh
source tests/plugins/plugins.sh

scenario "$(projection simple)" '{"name": "dog", "type": "faulty"}'
heel 0 accept --plugin faulty.so
heel 0 check --plugin faulty.so --json once.json --trace once.csv
heel 0 check --plugin faulty.so --json twice.json --trace twice.csv --repeat
cmp once.json twice.json
cmp once.csv twice.csv

# A method's random stream repeats, and follows the scenario's seed.
scenario "$(projection shaky)"
heel 0 accept --plugin faulty.so --json first.json
heel 0 check --plugin faulty.so --repeat
sed -i 's/^{/{"seed": 2, /' scenarios/yard.json
heel 0 run --plugin faulty.so --json -
holds ".hash != $(jq .hash first.json)"

# With one case, each of these passes a plain check.
scenario "$(projection simple '"sample": 1')" '{"name": "dog", "type": "faulty", "sample": 1}'
heel 0 accept --plugin faulty.so
for fault in global thread forgetful; do
    export FAULT=$fault
    heel 0 check --plugin faulty.so
    for jobs in 1 4; do
        heel 1 check --plugin faulty.so --repeat --jobs "$jobs" --json -
        has err 'plug-in faulty.so is not deterministic: 1 case came out differently'
        lacks err 'heel accept'
        holds 'of("simple").verdict.passed and (.passed | not)'
        holds 'of("dog").verdict.not_deterministic | .plugin == "faulty.so" and .changes[0].first_tick == 0'
    done
done

heel 1 check --plugin faulty.so --repeat --shard 1/1 --json 1.json
heel 1 merge 1.json --golden golden
has out 'plug-in faulty.so is not deterministic'
