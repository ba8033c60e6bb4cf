#!/usr/bin/env bash
# Builds the npm package into hosts/web/dist, and the demo site and its manual into hosts/web/site/dist.
# It needs Rust and Node, and micromamba to fetch Binaryen 121, mdBook and lychee. To use a Binaryen
# of your own, set BINARYEN to its folder.
set -euo pipefail
scripts="$(cd "$(dirname "$0")/../../scripts" && pwd)"

# shellcheck source=../../scripts/hosts/common.sh
source "$scripts/hosts/common.sh"
# shellcheck source=../../scripts/hosts/web.sh
source "$scripts/hosts/web.sh"

echo "Building the package. The first time, compiling Rust takes several minutes."
build_package
build_site
"$scripts/book.sh" "$web/site/dist/manual"
echo "Built the package in $web/dist, and the site in $web/site/dist."
