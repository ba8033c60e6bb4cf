#!/usr/bin/env bash
# Builds the manual as a book in FOLDER, and checks its links.
#
#   scripts/book.sh FOLDER
set -euo pipefail
out="$(realpath -m "${1:?usage: scripts/book.sh FOLDER}")"

# shellcheck source=hosts/common.sh
source "$(dirname "$0")/hosts/common.sh"

if ! command -v mdbook >/dev/null || ! command -v lychee >/dev/null; then
    need_conda book mdbook=0.5 lychee=0.23 >&2
    PATH="$tools/book/bin:$PATH"
fi

mkdir "$work/src"
cd "$checkout"
cp -r --parents README.md CHANGELOG.md CONTRIBUTING.md LICENSE-* docs crates/anyup_c/include examples/blender hosts/c/examples "$work/src"
mv "$work/src/docs/book.toml" "$work"
# The contents lie beside the pages, and mdBook wants them at the root.
sed -e 's|](|](docs/|' -e 's|docs/\.\./||' docs/SUMMARY.md >"$work/src/SUMMARY.md"
rm "$work/src/docs/SUMMARY.md"

mdbook build "$work"
lychee --offline --include-fragments --no-progress --exclude-path 404.html "$work/book"
mkdir -p "$out"
cp -r "$work/book/." "$out"
