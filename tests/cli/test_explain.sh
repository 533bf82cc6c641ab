#!/usr/bin/env bash
# heel explain.
# shellcheck source=tests/cli/yard.sh
source "$(dirname "$0")/yard.sh"

scenario "$(projection simple)" "$(projection complex)" "$(projection eqs)" \
    '{"name": "dog", "type": "follow", "method": "simple"}' \
    '{"name": "escort", "type": "formation", "waypoints": [[-900, 0, 0], [-300, 0, 0], [-300, 400, 0]]}'

# On tick 60 the player is at x = -5, and is predicted at 145, under the bridge.
heel 0 explain scenarios/yard.json --filter yard/complex/under --tick 60 --json -
holds '.explanation | .player.feet == [-5, 0, 0] and .agents[0].target == [145, 0, 0]'
holds '[.explanation.agents[0].notes[] | select(.kind == "hit") | [.object, .score, .rejection != null]]
       == [["Bridge", 312, true], ["Ground", 88, false]]'
holds '.explanation.counts_against == []'
has err 'prediction   (145.0, 0.0, 0.0)'
has err "rejected: another hit is nearer the player's height"
heel 0 explain --filter yard/complex/under --tick 60 --set complex.tolerance=100
has out 'rejected: beyond the tolerance'

heel 0 explain --filter yard/eqs/under --tick 60 --json -
holds '[.explanation.agents[0].notes[] | select(.kind == "item") | .rejection == null] |
       length == 25 and (map(select(.)) | length == 1)'

# Ticks 46 to 105 are wrong, and with no tick given it takes their middle.
heel 0 explain --filter 'yard/simple/u*'
has out 'tick 76 '
has out '400 cm above the player ground'
has out 'counts against wrong_floor_rate'

heel 0 explain --filter yard/dog/under --tick 3
has out 'it last decided on tick 0'
heel 0 explain --filter yard/escort --tick 10
has out 'agent parent'
has out IntermediatePoint

refused 'ticks 0 to 120' explain --filter yard/simple/under --tick 121
refused '2 cases match; name one, as in --filter yard/simple/away' explain --filter yard/simple
refused 'match' explain --filter yard/simple/nobody

walk 'a b' 0 100 0 | walks
refused "as in --filter 'yard/simple/a b'" explain --filter yard/simple
