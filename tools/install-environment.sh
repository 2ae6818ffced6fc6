#!/bin/sh
# Usage: install-environment.sh FILE PREFIX
# Installs the conda environment FILE into PREFIX, without root. FILE is a .yml, or a .txt that lists exact packages.
# Its copy there, named environment.yml or environment.txt, marks the installation as finished.
set -eu

file=$1
prefix=$2
home=$(dirname "$prefix")
release=${MICROMAMBA_RELEASE:-https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0}

fetch_micromamba() {
    echo "No micromamba, mamba or conda on the PATH: fetching $release/micromamba-linux-64"
    mkdir -p "$home"
    curl -fsSL --retry 3 -o "$home/micromamba.part" "$release/micromamba-linux-64"
    expected=$(curl -fsSL --retry 3 "$release/micromamba-linux-64.sha256" | cut -d ' ' -f 1)
    echo "$expected  $home/micromamba.part" | sha256sum --check --quiet
    chmod +x "$home/micromamba.part"
    mv "$home/micromamba.part" "$home/micromamba"
}

if [ "$(uname -sm)" != "Linux x86_64" ]; then
    echo "$file is for Linux on x86-64. Elsewhere, see 'Your own libraries' in docs/guides/installing.md." >&2
    exit 1
fi

is_finished() {
    [ -d "$prefix/conda-meta" ] && { [ -f "$prefix/environment.yml" ] || [ -f "$prefix/environment.txt" ]; }
}

if [ -e "$prefix" ] && [ ! -e "$prefix.unfinished" ] && ! is_finished; then
    echo "$prefix was not installed by lexgrid, and is left as it is. Remove it, or install elsewhere." >&2
    exit 1
fi

client=$(command -v micromamba || command -v mamba || command -v conda || true)
if [ -z "$client" ]; then
    [ -x "$home/micromamba" ] || fetch_micromamba
    client=$home/micromamba
    export MAMBA_ROOT_PREFIX="$home/mamba"
fi

echo "Installing conda packages into $prefix. This takes a few minutes."
# An interrupted or outdated installation is replaced whole.
mkdir -p "$home"
: >"$prefix.unfinished"
rm -rf "$prefix"
export CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true CONDA_CHANNEL_PRIORITY=strict
case $file in
    *.txt) "$client" create --quiet --prefix "$prefix" --file "$file" ;;
    *) "$client" env create --quiet --prefix "$prefix" --file "$file" ;;
esac
cp "$file" "$prefix/environment.${file##*.}"
rm "$prefix.unfinished"
