#!/usr/bin/env bash
# JUnit and Markdown, and names that would be markup, a formula, a command or a path.
# shellcheck source=tests/cli/yard.sh
source "$(dirname "$0")/yard.sh"

xml() { xmllint --xpath "$1" junit.xml; }

heel 0 run --junit junit.xml --markdown -
equal "$(xml 'count(//testcase)') $(xml 'count(//failure)')" '2 0'
has out 'wrong_floor_rate` 28.57%'
heel 0 accept
heel 0 check --markdown -
has out '## heel: passed'

# shellcheck disable=SC2016 # The names are meant literally.
names=('</code><b>&|`x`@me[a](b)' '=1+1' "\$(touch run)';touch run;'" ../../escape $'a\e[2Jb' $'caf\xe9' $'\xe2\x80\xaeb')
for name in "${names[@]}"; do walk "$name" -605 595 0; done | walks
if ! "$HEEL" accept >out 2>err; then
    # A reader may refuse control characters and broken UTF-8, but must say where.
    has err walks.csv:
    for name in "${names[@]:0:4}"; do walk "$name" -605 595 0; done | walks
    heel 0 accept
fi
equal "$(find . -name '*.golden' | sort | tr '\n' ' ')" './golden/yard/complex.golden ./golden/yard/simple.golden '
cp golden/yard/simple.golden 'golden/yard/<old>.golden'

level 800
heel 1 check --show 20 --junit junit.xml --markdown summary.md --csv cases.csv
equal "$(xml 'string(/testsuites/@failures)') $(xml 'count(//failure)')" '3 3'
[[ $(xml 'string(//testcase[@name="simple"]/failure)') == *"yard/simple/${names[0]}"* ]] ||
    fail 'the name is not intact in the XML'
has summary.md '## heel: failed 3 of 3 checks'
grep -v '^    ' summary.md >prose.md
for markup in '<b>' '`x' @me '[a]' '<old>'; do lacks prose.md "$markup"; done
has cases.csv ",'=1+1,"
for file in out summary.md junit.xml; do
    lacks $file $'\e'
    lacks $file $'\xe2\x80\xae'
    iconv -f UTF-8 -t UTF-8 $file >/dev/null || fail "$file is not UTF-8"
done

grep ' explain ' out >commands
(($(wc -l <commands) >= 5)) || fail 'too few commands'
bash -e commands >out 2>err || fail 'a printed command failed'
[[ ! -e run ]] || fail 'a name was run as a command'
