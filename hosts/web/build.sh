#!/usr/bin/env bash
# Builds the npm package into hosts/web/dist, and the demo site into hosts/web/site/dist.
# It needs Rust and Node, and either micromamba or Binaryen 121 in the folder $BINARYEN.
set -euo pipefail
scripts="$(cd "$(dirname "$0")/../../scripts" && pwd)"

# shellcheck source=../../scripts/hosts/common.sh
source "$scripts/hosts/common.sh"
# shellcheck source=../../scripts/hosts/web.sh
source "$scripts/hosts/web.sh"

build_package
build_site
