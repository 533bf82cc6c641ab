# Turns compare.py's report into a line for each loop. The change is the median of the rounds' own,
# since the two runs of a round are next to each other in time.
def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
def rounded($scale): . * $scale | round / $scale;
def padded($width): tostring | . + " " * ([$width - length, 1] | max);
def line: [., [8, 18, 11, 11, 9, 0]] | transpose | map(.[1] as $width | .[0] | padded($width)) | add;

map(select(.utest.cpu_pvalue))
| if length == 0 then error("the two sides have no loop in common") else . end
| (["", "loop", "old ns", "new ns", "change", "p"] | line),
  (.[]
   | (.measurements | map(.cpu) | median * 100) as $change
   | [if $change > $threshold and .utest.cpu_pvalue < $alpha then "SLOWER" else "ok" end,
      .name,
      (.measurements | map(.cpu_time), map(.cpu_time_other) | median | rounded(10)),
      "\(if $change >= 0 then "+" else "" end)\($change | rounded(10))%",
      (.utest.cpu_pvalue | rounded(10000))]
   | line)
