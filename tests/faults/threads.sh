#!/usr/bin/env bash
# Every threaded path, for ci/threads. A race changes heel's status.
# shellcheck source=tests/plugins/plugins.sh
source tests/plugins/plugins.sh

jobs=(--jobs 4)
scenario "$(projection complex)" "$(projection glide)" \
    '{"name": "dogs", "type": "follow", "method": "eqs", "count": 2}' \
    '{"name": "pack", "type": "surround", "count": 3, "sample": 4}' \
    '{"name": "file", "type": "formation", "offsets": [100], "waypoints": [[-900, 0, 0], [-500, 0, 0]]}' \
    '{"name": "drone", "type": "companion", "sample": 4}'
heel 0 bake "${jobs[@]}"
heel 0 record scenarios/yard.json --count 4 --output takes.csv "${jobs[@]}"

# Recordings in several files and formats, which are read at once.
mkdir scenarios/logs
mv scenarios/walks.csv scenarios/logs
printf 't;pos\n0;(1,5; 2; 0)\n2;(300; 5; 0)\n' | gzip >scenarios/logs/packed.csv.gz
printf '{"t": %s, "p": [%s, 0, 0]}\n' 0 0 2 400 >scenarios/logs/lines.json
printf '[2024.01.15-10.23.4%s:000][1]LogTemp: X=%s Y=0 Z=0\n' 0 0 2 400 >scenarios/logs/game.log
sed -i 's|walks.csv|logs/*|' scenarios/yard.json

heel 0 accept --trace trace.csv --trace-detail "${jobs[@]}"
heel 0 check --repeat "${jobs[@]}"
heel 1 check --set complex.horizon=0.2 --html report.html "${jobs[@]}"
heel 0 run --shard 1/2 --json shard.json "${jobs[@]}"
heel 3 run --trace /dev/full "${jobs[@]}"
heel 0 compare "${jobs[@]}"
heel 0 tune scenarios/yard.json --vary complex.horizon=0.5,1 "${jobs[@]}"

# Threads that fail at the same moment.
echo 'nonsense,1' | tee -a scenarios/logs/{walks.csv,lines.json} >/dev/null
heel 2 run "${jobs[@]}"

# Recorded tracks, and plug-ins under the guard.
walks < <(walk third -300 300 50 && walk fourth 0 500 -50)
scenario '{"name": "dog", "type": "faulty"}' "$(projection shaky)"
heel 0 run --plugin faulty.so --filter yard/dog --trace scenarios/log.csv --trace-detail "${jobs[@]}"
heel 0 run --plugin faulty.so "${jobs[@]}"
for fault in abort exit hang; do
    FAULT=$fault FAULT_AT=step heel 3 run --plugin faulty.so --plugin-timeout 2 --json r.json "${jobs[@]}"
    lacks err ThreadSanitizer
done
scenario '{"name": "engine", "type": "recorded", "scored_as": "follow", "files": "log.csv"}'
heel 0 run "${jobs[@]}"
