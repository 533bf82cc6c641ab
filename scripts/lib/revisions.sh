# shellcheck shell=bash
# Other revisions of the current folder's git repository. To be sourced after common.sh.
# shellcheck disable=SC2154 # common.sh sets root.

resolve_commit() {
    git rev-parse --verify --quiet --end-of-options "$1^{commit}" ||
        refuse "'$1' is no revision of a git repository here"
}

# export_commit COMMIT FOLDER: its files as a checkout would write them, so Git LFS works. It uses an
# index of its own, and leaves the repository as it was.
export_commit() {
    mkdir -p -- "$2"
    local top
    top=$(git rev-parse --show-toplevel)
    GIT_INDEX_FILE=$2.index git -C "$top" read-tree "$1" || fail "cannot read revision $1"
    GIT_INDEX_FILE=$2.index git -C "$top" checkout-index --all --force --prefix="$2/" ||
        fail "cannot check out revision $1"
    rm -f -- "$2.index"
}

# build_commit COMMIT TARGET: builds that revision of heel once, and prints the build folder.
build_commit() {
    local folder=$root/build/revisions/$1
    if [[ ! -x $folder/build/$2 ]]; then
        say "building $2 at ${1:0:10}"
        export_commit "$1" "$folder/source"
        quietly cmake -S "$folder/source" -B "$folder/build" -DHEEL_TESTS=OFF
        compile "build/revisions/$1/build" "$2"
    fi
    echo "$folder/build"
}
