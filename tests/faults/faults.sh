# shellcheck shell=bash
# Sourced by the tests of faults. It leaves a small yard whose level has changed and whose behaviour
# `old` has gone since it was accepted, so that `heel accept` has every kind of thing to do.
shim=$(realpath "${HEEL_BUILD:-build}/fault-shim.so")
# shellcheck source=tests/cli/yard.sh
source tests/cli/yard.sh
ulimit -c 0
export ASAN_OPTIONS=verify_asan_link_order=0 # The shim comes first.

# small_yard DECK_HEIGHT BEHAVIOUR...
small_yard() {
    printf 'o %s\nv %s 20 %s\nv 400 20 %s\nv 400 300 %s\nv %s 300 %s\nf -4 -3 -2 -1\n' \
        Ground 20 0 0 0 20 0 Deck 200 "$1" "$1" "$1" 200 "$1" >scenarios/yard.obj
    printf '%s\n' id,t,x,y,z {under,east}{\,0\,80\,150\,0,\,1.5\,340\,150\,0} >scenarios/walks.csv
    scenario "${@:2}"
}

files() { find scenarios golden reports -type f -exec cksum {} + | sort; }

# The present files become those that `restore` brings back.
keep() {
    rm -rf kept && mkdir kept && cp -r scenarios golden reports kept
    files >before
}

restore() { rm -rf scenarios golden reports && cp -r kept/* .; }

# under FAULT NUMBER ARGUMENT...: runs heel on the kept files with the shim, and sets `status`.
under() {
    restore
    status=0 trial="heel ${*:3}, with the fault '$1' at $2,"
    { SHIM_FAULT=$1 SHIM_AT=$2 LD_PRELOAD=$shim "$HEEL" "${@:3}" >out 2>err || status=$?; } 2>/dev/null
}

# rehearse FAULT STATUS ARGUMENT...: a run that nothing spoils. It sets `chances` to the number of
# things that the shim could spoil, and lists them in the file `calls`.
rehearse() {
    SHIM_LOG=calls under "$1" 0 "${@:3}"
    equal "$status" "$2"
    files >after
    chances=$(wc -l <calls)
    ((chances > 0)) || fail "the shim saw nothing"
}

# Each file is as it was before or as a whole run leaves it, and none that both have is missing.
# The argument is a pattern for files to overlook.
nothing_is_half_done() {
    files | awk -v overlooked="$1" '
        FILENAME != "-" { whole[$0]; sides[$3]++; next }
        $3 !~ overlooked && !($0 in whole) { print "half done: " $3; bad = 1 }
        { delete sides[$3] }
        END { for (file in sides) if (sides[file] == 2) { print "lost: " file; bad = 1 }; exit bad }
    ' before after - || fail "$trial left that"
}

# ended_cleanly STATUS CAUSE: either the run did all that the rehearsal did and gave STATUS, or it
# gave status 3 and a last line that matches CAUSE, and left nothing half done.
ended_cleanly() {
    if [[ $status == "$1" ]]; then
        files | diff after - || fail "$trial gave status $1, but other files"
    else
        [[ $status == 3 && $(tail -n 1 err) == heel:*$2* ]] || fail "$trial gave status $status"
        nothing_is_half_done '^$'
    fi
}

dog='{"name": "dog", "type": "follow"}'
mkdir reports
echo old | tee reports/{linked.json,a.csv} >reports/trace.csv
ln -s linked.json reports/a.json
small_yard 300 "$(projection simple)" "$(projection old | sed 's/"old"/"stay"/2')"
heel 0 accept
small_yard 250 "$(projection simple)" "$dog"
keep
