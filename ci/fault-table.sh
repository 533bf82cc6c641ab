# shellcheck shell=bash disable=SC2034,SC2154 # It shares variables with the script that sources it.
# Reads a table of faults into the fault_* arrays, and checks it against the project's sources.

fault_names=() fault_files=() fault_olds=() fault_news=() fault_reasons=()
fault_behaviours=() fault_tests=()

# require_one_match PLACE FILE TEXT
require_one_match() {
    local source
    [[ -f $root/$2 ]] || refuse "$1: there is no file \"$2\""
    source=$(<"$root/$2")
    [[ -n $3 && $source == *"$3"* ]] || refuse "$1: $2 does not hold \"$3\""
    [[ $source != *"$3"*"$3"* ]] || refuse "$1: $2 holds \"$3\" more than once"
}

# require_tests PLACE TESTS
require_tests() {
    local names name
    read -ra names <<<"$2"
    for name in "${names[@]}"; do
        [[ -f $root/tests/ai/test_$name.c ]] || refuse "$1: there is no tests/ai/test_$name.c"
    done
}

read_faults() {
    local line number=0 key value place last='' file='' behaviours='' tests=''
    [[ -f $1 && -r $1 ]] || refuse "$1: cannot read the table"
    while IFS= read -r line || [[ -n $line ]]; do
        number=$((number + 1)) place=$1:$number
        read -r key value <<<"${line%$'\r'}"
        case $last,$key in
        *, | *,'#'*) continue ;;
        fault,-) require_one_match "$place" "$file" "$value" && fault_olds+=("$value") ;;
        -,+)
            [[ $value != "${fault_olds[-1]}" ]] || refuse "$place: this changes nothing"
            fault_news+=("$value")
            ;;
        fault,* | -,*) refuse "$place: a fault needs a \"-\" line and then a \"+\" line" ;;
        +,equivalent)
            [[ -n $value ]] || refuse "$place: give the reason"
            fault_reasons[-1]=$value
            ;;
        *,file) file=$value ;;
        *,behaviours) behaviours=$value ;;
        *,tests) require_tests "$place" "$value" && tests=$value ;;
        *,fault)
            [[ $value =~ ^[a-z0-9-]+$ && " ${fault_names[*]} " != *" $value "* ]] ||
                refuse "$place: a fault needs a name of its own, of a-z, 0-9 and -"
            fault_names+=("$value") fault_files+=("$file") fault_reasons+=('')
            fault_behaviours+=("$behaviours") fault_tests+=("$tests")
            ;;
        *) refuse "$place: unexpected \"$key\"" ;;
        esac
        last=$key
    done <"$1"
    [[ $last != fault && $last != - ]] || refuse "$1:$number: the last fault is unfinished"
}

# choose_faults [GLOB...]: sets `chosen` to the indices of those that match, in the table's order.
choose_faults() {
    local pattern index matched
    chosen=()
    for pattern in "${@:-*}"; do
        matched=false
        for index in "${!fault_names[@]}"; do
            # shellcheck disable=SC2053 # It is a glob.
            if [[ ${fault_names[index]} == $pattern ]]; then
                chosen[index]=$index matched=true
            fi
        done
        $matched || refuse "no fault matches \"$pattern\"; --list prints their names"
    done
}
