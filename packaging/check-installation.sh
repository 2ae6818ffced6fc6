#!/bin/sh
# Usage: check-installation.sh PREFIX
# Runs the main job with an installed lexgrid, from an empty folder and with an empty stage cache.
set -eu

lexgrid=$(cd "$1" && pwd)/bin/lexgrid
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export LEXGRID_CACHE="$folder/cache"

"$lexgrid" run quickstart
"$lexgrid" plot bounds --experiment quickstart --output bounds.svg
grep -q '</svg>' bounds.svg
