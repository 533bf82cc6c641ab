#!/usr/bin/env bash
# CPack's packages hold a heel that runs.
# shellcheck source=tests/embedding/consumer.sh
source tests/embedding/consumer.sh

quietly cpack --config "$build/CPackConfig.cmake" -B packages
mkdir archive
tar -xf packages/heel-*.tar.gz -C archive --strip-components=1
prefixes=(archive)
if [[ -e /etc/debian_version ]]; then
    dpkg-deb --extract packages/heel_*.deb debian
    dpkg-deb --field packages/heel_*.deb Depends >out
    has out libc6
    diff <(cd archive && find . | sort) <(cd debian/usr && find . | sort)
    prefixes+=(debian/usr)
fi
for prefix in "${prefixes[@]}"; do
    HEEL=$prefix/bin/heel
    heel 0 check "$prefix/share/heel/scenarios" --golden "$prefix/share/heel/golden" --filter tower/simple
done
