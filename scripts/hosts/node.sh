# shellcheck shell=bash disable=SC2154
# The npm package in Node.

# shellcheck source=web.sh
source "$checkout/scripts/hosts/web.sh"

prepare_host() {
    build_package
}

run_scene() {
    "$web/node_modules/.bin/tsx" "$web/tools/sim.ts" "$1"
}

test_host() {
    wasm_cargo clippy --no-deps -- -D warnings
    in_web npm run --silent lint
    build_native
    ANYUP="$built/anyup" in_web npm run --silent test
}
