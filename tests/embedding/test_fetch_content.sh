#!/usr/bin/env bash
# A game builds libheel from a git URL with a C compiler and nothing else.
# shellcheck source=tests/embedding/consumer.sh
source tests/embedding/consumer.sh

mkdir origin absent absent/cjson
cp -r "$root"/{CMakeLists.txt,core} origin
quietly git -C origin init --initial-branch=main
quietly git -C origin add .
quietly git -C origin -c user.name=test -c user.email=test@localhost commit -m Test
for header in xxhash.h zlib.h png.h Recast.h cjson/cJSON.h; do
    echo '#error A game must not need this' >"absent/$header"
done

cp -r "$root/scenarios/embedding" game
build_project game binary -DHEEL_GIT_URL="file://$PWD/origin" -DCMAKE_C_FLAGS="-I$PWD/absent"
plays binary/game
grep -iE '^(xxhash|zlib|cjson|recast|assimp|png|cmocka|CMAKE_CXX_COMPILER:)' binary/CMakeCache.txt >out &&
    fail "it looked for the harness's dependencies"

# The game's build type and installation stay its own.
grep -qx 'CMAKE_BUILD_TYPE:STRING=' binary/CMakeCache.txt
quietly cmake --install binary --prefix installed
[[ ! -e installed ]] || fail "heel installed itself with the game"
