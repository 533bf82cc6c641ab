#!/usr/bin/env bash
# Shards of plug-ins and of recorded tracks. The merge needs neither the library nor the logs.
faulty=$(realpath "${HEEL_BUILD:-build}")/faulty.so
# shellcheck source=tests/cluster/common.sh
source "$(dirname "$0")/common.sh"

cp "$faulty" .
scenario '{"name": "dog", "type": "faulty"}'
heel 0 accept --plugin faulty.so
reports whole 0 check --plugin faulty.so
shards check 2 --plugin faulty.so
reports merged 0 merge shards/*.json --golden golden
same_reports

mkdir elsewhere && cp faulty.so elsewhere
heel 0 check --plugin elsewhere/faulty.so --shard 2/2 --json shards/2.json
heel 0 merge shards/*.json
echo rebuilt >>elsewhere/faulty.so
heel 0 check --plugin elsewhere/faulty.so --shard 2/2 --json shards/2.json
refused 'in the plugin of yard/dog' merge shards/*.json

# What --repeat finds in a shard fails the merge.
scenario '{"name": "dog", "type": "faulty", "sample": 1}'
heel 0 accept --plugin faulty.so
FAULT=global reports whole 1 check --plugin faulty.so --repeat
FAULT=global shards check 3 --plugin faulty.so --repeat
reports merged 1 merge shards/*.json --golden golden
same_reports
has merged/text 'plug-in faulty.so is not deterministic'

# A log without targets: their metrics stay null.
behaviours
heel 0 run --filter yard/dogs --trace -
cut -d, -f3-8 out >scenarios/log.csv
scenario '{"name": "rex", "type": "recorded", "scored_as": "follow", "files": ["log.csv"]}'
reports whole 0 run
shards run 2
reports merged 0 merge shards/*.json
same_reports
equal "$(jq -c '.results[0] | [.cases, .metrics.bad_void]' merged/json)" '[9,null]'
sed -i '$s/,[^,]*$/,5/' scenarios/log.csv
heel 0 run --shard 2/2 --json shards/2.json
refused 'in the recordings of yard/rex' merge shards/*.json
