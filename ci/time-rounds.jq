# Joins the rounds of one side (0 old, 1 new) for compare.py. The input is every old round, then
# every new one. A machine's speed drifts between rounds by more than the changes that matter, so
# both times of a round are scaled alike, until their mean is that of all the rounds. That doubles the
# variance of the U statistic, for which the gate's low p makes up.
def mean: add / length;

(length / 2) as $rounds
| {context: .[0].context, benchmarks: [
    map(.benchmarks[]) | reduce .[] as $run ({}; .[$run.name] += [$run]) | .[]
    | select(length == 2 * $rounds)
    | (map(.cpu_time) | mean) as $usual
    | [.[:$rounds], .[$rounds:]] | transpose[]
    | ($usual / (map(.cpu_time) | mean)) as $scale
    | .[$side] | .cpu_time *= $scale]}
