#!/usr/bin/env bash
# Makes the pictures of the demo site in docs/images, and the animation that the README shows.
set -euo pipefail
scripts="$(cd "$(dirname "$0")/../../scripts" && pwd)"

# shellcheck source=../../scripts/hosts/common.sh
source "$scripts/hosts/common.sh"
# shellcheck source=../../scripts/hosts/web.sh
source "$scripts/hosts/web.sh"

need_packages chromium webp
build_package
build_site
in_web tsx tools/pictures.ts
in_web tsx tools/animation.ts
