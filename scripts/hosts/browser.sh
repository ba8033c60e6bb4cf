# shellcheck shell=bash disable=SC2154
# The npm package and the demo site in Chromium.

# shellcheck source=web.sh
source "$checkout/scripts/hosts/web.sh"

prepare_host() {
    [ -n "${CHROMIUM:-}" ] || need_packages chromium
    build_package
}

declare -A hashes

in_chromium() {
    "$web/node_modules/.bin/tsx" "$web/tools/sim-in-browser.ts" "$@"
}

run_scene() {
    if [ -n "${hashes[$1]:-}" ]; then echo "${hashes[$1]}"; else in_chromium "$1"; fi
}

test_host() {
    build_site
    in_web npm run --silent test:browser
    # The built-in scenes are compared next, and Chromium is slow to start, so one runs them all.
    local scene hash scenes=("$checkout"/crates/anyup_scene/scenes/*.toml)
    in_chromium "${scenes[@]}" >"$work/hashes"
    for scene in "${scenes[@]}"; do
        read -r hash
        hashes["$scene"]="$hash"
    done <"$work/hashes"
}
