#!/usr/bin/env bash
# The companion through the command: commands from both sources, the trace, and a bad tree.
# shellcheck source=tests/cli/yard.sh
source "$(dirname "$0")/yard.sh"

# In metres with Y up, so that stations must be converted like any other position.
printf 'v %s 0 %s\n' -20 -20 -20 20 20 20 20 -20 >field.obj
echo 'f 1 2 3 4' >>field.obj
printf '%s\n' t,x,y,z,event 0,0,0,0, 1,1,0,0,turret 2,2,0,0,jump 20,2,0,0, >stroll.csv

# scenario KEYS
scenario() {
    cat >field.json <<JSON
{"space": "godot", "level": {"file": "field.obj"}, "recordings": {"files": ["stroll.csv"]},
 "behaviours": [{"name": "drone", "type": "companion",
                 $1}]}
JSON
}

scenario '"stations": [[-8, 0, 5]], "events": [{"t": 12, "event": "fetch"}]'
heel 0 run field.json --trace trace.csv --json -
holds 'of("drone").metrics | .heals == 1 and .shots > 0 and .collision_rate == 0'
equal "$(awk -F, '$5 == "0" && $12 != last { last = $12; print last }' trace.csv | xargs)" \
    "follow turret follow fetch follow"
equal "$(awk -F, '$5 == "0" && $4 == 360 { print $9, $11 }' trace.csv)" "-8 5"
for message in hud:turret=1 projectile:fire=20 heal:player= audio:shot=1 dialogue:on_my_way=1; do
    has trace.csv "$message"
done

# Against enemies that outlast the case, damage changes nothing but messages, which are hashed.
scenario '"waves": [{"health": 100000}], "turret_damage_ratio": 1'
heel 0 run field.json --json -
before=$(jq .hash out)
heel 0 run field.json --json - --set drone.turret_damage_ratio=3
holds ".hash != $before"

scenario '"tree": {"selector": ["follow", {"inverter": "shot"}]}'
refused 'field.json:3: ' run field.json
has err 'tree.selector[1].inverter: unknown leaf "shot"'
