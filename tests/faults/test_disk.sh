#!/usr/bin/env bash
# A disk that fills at each step or part-way through a file, and output that nobody reads.
# shellcheck source=tests/faults/faults.sh
source tests/faults/faults.sh

# fill_disk ARGUMENT...
fill_disk() {
    local number bytes
    rehearse disk 0 "$@"
    for ((number = 1; number <= chances; number++)); do
        under disk "$number" "$@"
        ended_cleanly 0 'No space left on device'
    done
    # The limit does not hold for pipes.
    for bytes in 0 1 100 200 400; do
        restore
        status=0 trial="heel $*, with files of at most $bytes bytes,"
        prlimit --fsize=$bytes "$HEEL" "$@" 2>&1 >/dev/null | cat >err || status=$?
        ended_cleanly none 'File too large'
    done
}

fill_disk accept
fill_disk run --json reports/a.json --trace reports/trace.csv --html reports/new/a.html --jobs 3
fill_disk record scenarios/yard.json --count 2 --output reports/a.csv

restore
heel 0 accept
heel 0 run --shard 1/1 --json shard.json --trace trace.csv
keep
cp before after

# The reader of this pipe has gone before heel starts.
mkfifo pipe
exec {reader}<>pipe
exec {closed}>pipe {full}>/dev/full {reader}<&-

for output in "$closed" "$full"; do
    for command in --help run 'run --json -' 'run --trace - --jobs 3' check 'check --html -' accept \
        bake 'inspect scenarios/yard.json' 'merge shard.json' 'diff trace.csv trace.csv' 'query scenarios/yard.json' \
        'record scenarios/yard.json --count 2 --output -' 'check --set simple.horizon=0.1'; do
        read -ra words <<<"$command"
        status=0 trial="heel $command, with its output lost,"
        "$HEEL" "${words[@]}" 1>&"$output" 2>err <<<'path 80 150 0 340 150 0' || status=$?
        ended_cleanly none 'standard output'
    done
done

# A query stops reading once nobody reads its answers.
status=0
yes 'path 80 150 0 340 150 0' | "$HEEL" query scenarios/yard.json 1>&"$closed" 2>err ||
    status=${PIPESTATUS[1]}
equal "$status" 3
