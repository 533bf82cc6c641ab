#!/usr/bin/env bash
# heel tune. Costs are priced, so nothing here depends on a clock.
# shellcheck source=tests/cli/yard.sh
source "$(dirname "$0")/yard.sh"

prices=(--cost down_rays=10 --cost all_hit_rays=100 --cost nav_queries=1000)
heel 0 tune --vary simple.method=eqs,simple,complex "${prices[@]}" --json -
holds '[.results[] | [.settings.method, .rank, .front]] ==
       [["complex", 1, true], ["eqs", 2, false], ["simple", 3, true]]'
holds '.results[2] | .metrics.wrong_floor_rate == 60 / 210 and .priced_ns_per_tick == 10'
has err 'Best: --set simple.method=complex'
equal "$(grep -c 'baked in memory' err)" 1

# The future is 0.5 s ahead, and each trial is what `run` gives with the same setting.
heel 0 tune --vary complex.horizon=0.1:0.7:0.2 --vary complex.tolerance=100,500 --metric miss_mean \
    --json -
holds '.results | length == 8 and .[0].settings.horizon == 0.5 and .[0].metrics.miss_mean < 0.01'
holds '[.results[].settings.horizon] | unique == [0.1, 0.3, 0.5, 0.7]'
holds 'all(.results[]; .ns_per_tick > 0)'
hash=$(jq -r '.results[] | select(.settings == {"horizon": 0.7, "tolerance": 100}).hash' out)
heel 0 run --set complex.horizon=0.7 --set complex.tolerance=100 --json -
holds "of(\"complex\").hash == \"$hash\""

# Each behaviour is ranked over the axes that address it.
heel 0 tune --vary simple.horizon=0:1:0.5 --vary 'complex.hits=per_object,per_surface' --json -
holds '[.results[].behaviour] == ["simple", "simple", "simple", "complex", "complex"]'

scenario '{"name": "pack", "type": "surround"}' \
    '{"name": "escort", "type": "formation", "waypoints": [[-900, 0, 0], [-300, 0, 0]]}'
heel 0 tune --vary pack.speed=1,900 --json -
holds '.results[0] | .ranked_by == "melee_rate" and .settings.speed == 900'
heel 0 tune --vary 'escort.offsets=[50],[50,-50]' --json -
holds '(.results | length == 2) and all(.results[]; .ns_per_tick > 0)'

refused 'needs --vary' tune
refused 'never gets from' tune --vary pack.speed=9:1:1
refused 'FROM:TO:STEP' tune --vary pack.speed=1:9
refused 'over 10000 points' tune --vary pack.speed=1:1e9:1
refused 'must be a number from 1' tune --vary pack.speed=600,0
refused 'did you mean "speed"' tune --vary pack.sped=1,2
refused 'matches no behaviour' tune --vary nobody.speed=1,2
refused 'choose from' tune --vary pack.speed=1,2 --metric wrong_floor_rate
