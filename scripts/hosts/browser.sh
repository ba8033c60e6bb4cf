# shellcheck shell=bash disable=SC2154
# The npm package and the demo site in Chromium.

# shellcheck source=web.sh
source "$checkout/scripts/hosts/web.sh"

prepare_host() {
    [ -n "${CHROMIUM:-}" ] || need_packages chromium
    build_package
}

run_scene() {
    "$web/node_modules/.bin/tsx" "$web/tools/sim-in-browser.ts" "$1"
}

test_host() {
    build_site
    in_web npm run --silent test:browser
}
