# shellcheck shell=bash
# Builds heel for aarch64 and for Windows, and runs it there. To be sourced.

# shellcheck source=scripts/lib/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../../scripts/lib/common.sh"

builds=build-matrix
downloads=$root/$builds/downloads
declare -A triplets=([aarch64]=aarch64-linux-gnu [windows]=x86_64-w64-mingw32)

export QEMU_LD_PREFIX=/usr/${triplets[aarch64]}
# Wine gets a folder of its own, and does not offer to download Mono or Gecko.
export WINEPREFIX=$root/$builds/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='

# Prints the archives that this machine gets those packages from, as apt names them.
archives_of() {
    apt-cache madison "$@" |
        awk '$NF == "Packages" && sub(/\//, " ", $(NF - 2)) { print $(NF - 3), $(NF - 2) }' | sort -u
}

# private_apt FOLDER APT_ARGUMENT...: with lists of its own, so that the system's apt is untouched.
private_apt() {
    quietly env -C "$1" apt-get -qq -o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=- \
        -o "Dir::State::Lists=$1/lists" -o "Dir::Cache=$1" -o Acquire::Languages=none "${@:2}"
}

# Unpacks what Debian cannot install beside its own libraries: cJSON's source, and zlib for arm64.
fetch_libraries() {
    [[ ! -d $downloads ]] || return 0
    say "fetching cJSON's source and zlib for arm64"
    local fresh=$downloads.part apt=$downloads.part/apt archives
    archives=$(archives_of libcjson-dev zlib1g-dev)
    [[ -n $archives ]] || fail "apt knows no archive with cJSON; as root, run: apt-get update"
    rm -rf -- "$fresh"
    mkdir -p "$apt/lists/partial"
    awk '{ print "deb-src", $0; print "deb [arch=arm64]", $0 }' <<<"$archives" >"$apt/sources.list"
    private_apt "$apt" -o APT::Architectures::=arm64 update
    private_apt "$apt" -o APT::Architectures::=arm64 download zlib1g-dev:arm64
    private_apt "$apt" source cjson
    dpkg -x "$apt"/zlib1g-dev*.deb "$fresh/zlib"
    mv -- "$apt"/cjson-*/ "$fresh/cjson"
    rm -rf -- "$apt"
    mv -- "$fresh" "$downloads"
}

# make_sysroot PLATFORM FOLDER: static builds of the libraries that heel cannot do without.
make_sysroot() {
    [[ ! -d $2 ]] || return 0
    fetch_libraries
    local fresh=$2.part triplet=${triplets[$1]}
    mkdir -p "$fresh"/{include/cjson,lib}
    quietly "$triplet-gcc" -O2 -DENABLE_LOCALES -DCJSON_HIDE_SYMBOLS -c "$downloads/cjson/cJSON.c" -o "$fresh/cJSON.o"
    quietly "$triplet-ar" rcs "$fresh/lib/libcjson.a" "$fresh/cJSON.o"
    cp -- "$downloads/cjson/cJSON.h" "$fresh/include/cjson"
    cp -- /usr/include/xxhash.h "$fresh/include"
    if [[ $1 == windows ]]; then
        cp -- "/usr/$triplet"/include/{zlib,zconf}.h "$fresh/include"
        cp -- "/usr/$triplet/lib/libz.a" "$fresh/lib"
    else
        cp -- "$downloads"/zlib/usr/include/*.h "$fresh/include"
        cp -- "$downloads/zlib/usr/lib/$triplet/libz.a" "$fresh/lib"
    fi
    mv -- "$fresh" "$2"
}

# configure_product NAME [CMAKE_OPTION...]: heel without its tests, in a folder of that name.
configure_product() {
    configure "$builds/$1" -DHEEL_TESTS=OFF -DHEEL_BENCH=OFF "${@:2}"
}

# configure_cross NAME PLATFORM [CMAKE_OPTION...]
configure_cross() {
    local sysroot=$root/$builds/sysroot-$2
    make_sysroot "$2" "$sysroot"
    configure_product "$1" --toolchain "$root/ci/toolchains/$2.cmake" -DCMAKE_FIND_ROOT_PATH="$sysroot" "${@:3}"
}

# All that goes in the zip.
build_windows() {
    configure_cross windows windows
    compile "$builds/windows"
}

# Keeps Wine's server up between commands, until stop_wine.
start_wine() {
    mkdir -p "$WINEPREFIX"
    wineserver -p </dev/null &>/dev/null || true # It is running already.
    wineboot --init </dev/null &>/dev/null || fail "wine does not start"
}

stop_wine() {
    [[ ! -d $WINEPREFIX ]] || wineserver -k &>/dev/null || true
}
