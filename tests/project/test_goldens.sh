#!/usr/bin/env bash
# The bundled scenarios pass their gate, and stay within their sizes.
set -euo pipefail

# Sanitizers make a replay several times slower, so they take a tenth of the trajectories.
if [[ -n ${HEEL_SANITIZE-} ]]; then
    "${HEEL:-build/heel}" check --filter '*/*/*0'
else
    "${HEEL:-build/heel}" check
fi

# at_most MEGABYTES FOLDER
at_most() {
    local bytes
    bytes=$(find "$2" -type f -exec cat {} + | wc -c)
    ((bytes < $1 * 1000000)) || { echo "$2 holds $bytes bytes, over $1 MB" && exit 1; }
}
at_most 5 golden
at_most 12 scenarios
