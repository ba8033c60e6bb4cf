#!/usr/bin/env bash
# Unpacks Godot from Debian's unstable suite into FOLDER, and writes FOLDER/godot to run it.
# It needs Debian on x86-64, installs nothing, and leaves apt's own state alone.
set -euo pipefail
folder="$(realpath -m "${1:?usage: fetch-godot.sh FOLDER}")"
keyring=/usr/share/keyrings/debian-archive-keyring.gpg
if ! grep -qx ID=debian /etc/os-release 2>/dev/null || [ "$(uname -m)" != x86_64 ]; then
    echo "error: this needs Godot 4.6 or later. Put it on the PATH as godot, or name it in GODOT." >&2
    exit 2
fi

apt="$folder/apt"
mkdir -p "$apt"/{lists/partial,cache/archives/partial,empty} "$folder/root"
: >"$apt/status"
# shellcheck disable=SC2016
mirror="$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -v security | sed -n 1p)"
echo "deb [signed-by=$keyring] $mirror sid main" >"$apt/sources.list"
apart=(-qq -o Dir::Etc::sourcelist="$apt/sources.list" -o Dir::Etc::sourceparts="$apt/empty"
    -o Dir::State::lists="$apt/lists" -o Dir::State::status="$apt/status" -o Dir::Cache="$apt/cache"
    -o Acquire::Languages=none -o Acquire::IndexTargets::deb::DEP-11::DefaultEnabled=false)
apt-get "${apart[@]}" update
apt-get "${apart[@]}" install -y --download-only --no-install-recommends godot
for package in "$apt"/cache/archives/*.deb; do
    dpkg-deb -x "$package" "$folder/root"
done
rm -rf "$apt"

# It runs on the C library that it was built for.
lib="$folder/root/usr/lib/x86_64-linux-gnu"
printf '#!/bin/sh\nexec "%s/ld-linux-x86-64.so.2" --library-path "%s:%s/pulseaudio" "%s/root/usr/bin/godot" "$@"\n' \
    "$lib" "$lib" "$lib" "$folder" >"$folder/godot"
chmod +x "$folder/godot"
