#!/usr/bin/env bash
# What --shard and heel merge refuse, and the cause that they give.
# shellcheck source=tests/cluster/common.sh
source "$(dirname "$0")/common.sh"

refused 'yard.baked: the baked file is absent' run --shard 1/2
heel 0 accept
for bad in 0/2 3/2 1 1/ /2 1/0 -1/2 1/2/3 a/b 1/100001 4294967297/4294967298; do
    refused '--shard needs K/N' run --shard "$bad"
done
refused 'accept cannot take --shard' accept --shard 1/2
refused '--filter matches no case' run --shard 1/2 --filter yard/simple/nobody

shards run 3
refused "name the shards' files" merge
echo old >kept.json
refused '2 of 3 shards are missing: 1/3, 3/3' merge shards/2.json --json kept.json
equal "$(cat kept.json)" old
cp shards/2.json copy.json
refused 'copy.json: shard 2/3 is repeated' merge shards/*.json copy.json
heel 0 run --json whole.json
refused 'whole.json: this is not a shard' merge whole.json
refused 'scenarios/walks.csv: this is not a shard' merge scenarios/walks.csv
cat shards/*.json >joined.json
refused 'give each shard its own file' merge joined.json
heel 1 merge shards/*.json --golden nowhere
has out 'missing golden'

# odd_file CAUSE: other.json stands in for the third shard.
odd_file() { refused "$1" merge shards/[12].json other.json --golden golden; }

# odd_run CAUSE ARGUMENT...: after a change to the inputs, which is then undone.
cp -r scenarios saved
odd_run() {
    heel 0 run --shard 3/3 --json other.json "${@:2}"
    odd_file "$1"
    rm -r scenarios && cp -r saved scenarios
}

odd_run 'it is one of 4 shards, and that is one of 3' --shard 3/4
odd_run 'in the filters: yard/simple here, none there' --filter yard/simple
odd_run 'in the settings of yard/dogs' --set dogs.count=3
odd_run 'in the sample of yard/dogs: 8 here, 9 there' --set dogs.sample=8
odd_run 'in the limits of yard/dogs: warps here, none there' --set 'dogs.limits={"warps":{"max":1}}'
odd_run 'in the whole_folders' scenarios/yard.json
behaviours "$(projection stay)"
odd_run 'in the behaviours of yard: simple complex dogs escort stay here'
level 450
refused 'yard.baked: the baked file is stale' check --shard 1/2
heel 0 bake
odd_run 'in the level of yard/simple'
# Whichever shard holds the recording that changed.
for id in w1 w2 w3 w4; do
    sed -i "s/^$id,4,/$id,5,/" scenarios/walks.csv
    odd_run 'in the recordings of yard/simple'
done

# edited CAUSE JQ_FILTER
edited() {
    jq "$2" shards/3.json >other.json
    odd_file "$1"
}
edited 'in the heel_version: 0.0.0 here' '.shard.plan.heel_version = "0.0.0"'
edited 'records do not match their hash' 'del(.records[0][0])'
edited 'records do not match their hash' '.records[0][0] |= "9" + .'
edited 'records of more behaviours' '.records += [[]]'
edited '"index" is missing or wrong' '.shard.index = 4'
edited '"records" is missing or wrong' 'del(.records)'
jq '.shard.index = 3' shards/1.json >other.json
odd_file 'this record belongs to another shard'

# With one shard there is no other to hold the plan against. No value of the wrong kind may crash.
shards check 1 --filter 'yard/simple/w2*' --set simple.horizon=1.5 \
    --set 'simple.limits={"miss_mean":{"max":1}}'
jq -c '. as $all | .shard | paths | select(.[-2] != "columns" or .[-1] == 0) as $path |
       $all | .shard |= setpath($path; [{}])' shards/1.json >spoilt
while read -r text; do
    echo "$text" >other.json
    "$HEEL" merge other.json --golden golden >out 2>err || (($? <= 2)) || fail "crashed on $text"
done <spoilt
jq '.shard.plan.scenarios[0].behaviours[0].cases += 1' shards/1.json >other.json
refused 'yard/simple should have 7 cases' merge other.json
jq '.shard.plan.scenarios[0].behaviours[0].columns[0] = "later"' shards/1.json >other.json
refused 'does not know the metric "later"' merge other.json

size=$(wc -c <shards/1.json)
for ((length = 0; length < size - 1; length += 397)); do
    head -c $length shards/1.json >cut.json
    refused cut.json merge cut.json
done
