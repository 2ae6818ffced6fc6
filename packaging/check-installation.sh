#!/bin/sh
# Usage: check-installation.sh PREFIX
# Runs the main job with an installed lexgrid, from an empty folder and with an empty stage cache.
set -eu

prefix=$(cd "$1" && pwd)
lexgrid=$prefix/bin/lexgrid
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export LEXGRID_CACHE="$folder/cache"

"$lexgrid" run quickstart
# On this device libtorch itself computes, and opens the libraries of MKL that suit the processor.
"$lexgrid" run quickstart --device cpu:torch --limit 2 --db torch.db
for ending in svg pdf png; do
    "$lexgrid" plot bounds --experiment quickstart --output "bounds.$ending"
done

# No library may be missing, or come from the checkout's toolchain.
if ldd "$lexgrid" "$prefix/lib/liblexgrid_backend.so" "$prefix/lib/lexgrid/toolchain/bin/gnuplot" |
    grep -e 'not found' -e '/\.toolchain/'; then
    exit 1
fi

megabytes=$(du --summarize --block-size=1MB "$prefix" | cut -f 1)
echo "The installation takes $megabytes MB."
# The limit is for the CPU.
[ -e "$prefix/lib/lexgrid/toolchain/lib/libtorch_cuda.so" ] || [ "$megabytes" -lt 1500 ]
