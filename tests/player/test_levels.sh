#!/usr/bin/env bash
# The bundled levels are what their generator makes, and the bundled data stays small.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
scripts/make-scenarios levels "$work"
for made in "$work"/levels/*; do
    cmp <(gzip -dc "$made") <(gzip -dc "scenarios/levels/${made##*/}")
done

bytes=$(cat scenarios/levels/* scenarios/recordings/* | wc -c)
echo "levels and recordings: $bytes bytes"
((bytes < 12000000))
