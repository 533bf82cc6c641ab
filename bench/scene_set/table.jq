# Turns runs of bench/peers, each with its `scene` and `queries_from`, into Markdown.
# A goal is the least ratio of the peer's cost to heel's.
def goals: {
    down_first: 5, down_all: 6, down_batch: 3.5, heightfield: 8, heightfield_memory: 10, line: 1.25,
    sweep: 50, nearest: 6, path: 3, projection: 6, build_time: 0.5, build_memory: 0.5
};

def memory_ratio: .peer_bytes / .heel_bytes;

def ratios:
    if .scene == "heightfield" then
        {heightfield: .ratios.down_first, heightfield_memory: (.build | memory_ratio)}
    else
        .ratios + (.build | if . then {build_time: .ratio, build_memory: memory_ratio} else {} end)
    end;

def mean: if length > 0 then map(.ratio | log) | add / length | exp else null end;
def times: if . then "\(if . < 10 then (. * 100 | round) / 100 else (. * 10 | round) / 10 end)x" else "" end;
def row: "| \(join(" | ")) |";
def heading: row, "|" + "---|" * length;
def from($kind): map(select(.kind == $kind)) | mean;
def in_order: reduce .[] as $name ([]; if index([$name]) then . else . + [$name] end);

# No scene may be under 0.9x, unless the goal itself is.
def verdict($goal):
    if $goal == null then ""
    elif ([from("recorded", "random") | values] | min) < $goal then "missed"
    elif $goal >= 0.9 and (map(.ratio) | min) < 0.9 then "missed on a scene"
    else "met" end;

def summary($loop):
    min_by(.ratio) as $worst
    | ["`\($loop)`", (goals[$loop] | times), (from("recorded", "random") | times),
       "\($worst.ratio | times) (\($worst.scene), \($worst.kind))", verdict(goals[$loop])];

def both_kinds: [from("recorded", "random") | values | times] | join(" / ");

# The projection methods need a player's history, which random queries lack.
[.[] | {scene, kind: .queries_from} + (ratios | to_entries[] | {loop: .key, ratio: .value})
 | select(.loop != "projection" or .kind == "recorded")] as $all
| ($all | map(.loop)) as $measured
| ((goals | keys_unsorted) + $measured | in_order | map(select(IN($measured[])))) as $loops
| (["loop", "target", "recorded", "random", "worst scene", "verdict"] | heading),
  ($loops[] as $loop | $all | map(select(.loop == $loop)) | summary($loop) | row),
  "",
  (["recorded / random"] + $loops | heading),
  (($all | map(.scene) | in_order[]) as $scene
   | [$scene, ($loops[] as $loop | $all | map(select(.scene == $scene and .loop == $loop)) | both_kinds)]
   | row)
