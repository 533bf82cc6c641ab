#!/usr/bin/env bash
# The example plug-ins are scored, counted, gated, traced and compared like built-in code.
examples=$PWD/scenarios/plugins
# shellcheck source=tests/plugins/plugins.sh
source tests/plugins/plugins.sh

equal "$(nm -D --undefined-only knee.so puppy.so | grep -c heel_)" 0

scenario "$(projection simple)" "$(projection knee)" "$(projection knee '"lift": 500' | sed 's/knee/high/')" \
    '{"name": "dogs", "type": "follow", "method": "knee"}' '{"name": "pup", "type": "puppy", "pace": 300}'
both=(--plugin knee.so --plugin puppy.so)

# The libraries lie in the working folder, yet nothing loads them unasked.
refused '"knee"' run
heel 0 run "${both[@]}" --plugin ./knee.so --json - --trace trace.csv
# From 150 up, the ray starts under the bridge; from 500 it meets what one from far above does.
holds 'of("knee").metrics.wrong_floor_rate == 0 and of("simple").metrics.wrong_floor_rate > 0'
holds 'of("high").hash == of("simple").hash'
holds 'of("knee") | .work.down_rays == .ticks'
holds '(of("pup").metrics | keys) == (of("dogs").metrics | keys)'
holds 'of("pup") | .type == "puppy" and .work.paths > 0 and .work.nav_queries > .work.paths'
# Its setting reached it: the longest step is 300 cm/s at 30 ticks a second.
equal "$(awk -F, '$2 == "pup" && $5 == "0" {
    step = sqrt(($6 - x) ^ 2 + ($7 - y) ^ 2); if ($4 > 0 && step > most) most = step; x = $6; y = $7
} END { printf "%.2f", most }' trace.csv)" 10.00
refused '"lift" must be a number from 0 to 1000 cm' run "${both[@]}" --set knee.lift=-1

heel 0 bake "${both[@]}"
heel 0 accept "${both[@]}" --jobs 1
heel 0 check "${both[@]}" --repeat --jobs 3
heel 0 check "${both[@]}" --plugin-debug
heel 1 check "${both[@]}" --set knee.lift=500
has out 'FAIL  yard/knee'
grep -q 'heel explain.*--plugin knee.so' out || fail "the command to explain it lacks the plug-in"

heel 0 query scenarios/yard.json "${both[@]}" <<<'project knee 0 0 0 300 0 0'
holds '.target == [300, 0, 0]'
heel 0 inspect scenarios/yard.json "${both[@]}"
heel 0 record "${both[@]}" --count 1 --seconds 1
has out id,t,x,y,z
heel 0 explain "${both[@]}" --filter yard/pup/under --tick 0
has out item
heel 0 tune "${both[@]}" --vary knee.lift=500,150 --json -
heel 0 schema "${both[@]}"
has out '"patience"'
heel 0 reference "${both[@]}"
has out '| 150 cm | 0 to 1000 |'
has out 'Runs to one random spot'

heel 0 compare --level scenarios/yard.obj --recordings scenarios/walks.csv --plugin knee.so --json -
holds 'of("knee").ns_per_query > 0 and of("follow-knee").cases == 2'
has err 'knee'
holds '[.results[].method] | index("knee")'

heel 0 run "$examples/pets.json" "${both[@]}" --json -
holds '.cases == 30'
