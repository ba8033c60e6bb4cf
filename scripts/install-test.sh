#!/usr/bin/env bash
# Uses anyup as a stranger would: from its packages and from a git URL, outside the checkout.
# The git half sees only what is committed.
set -euo pipefail
checkout="$(cd "$(dirname "$0")/.." && pwd)"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$checkout/target}"
outside="$(mktemp -d)"
trap 'rm -rf "$outside"' EXIT

published=(anyup anyup_scene anyup_cli bevy_anyup bevy_anyup_avian bevy_anyup_rapier)
version="$(sed -n 's/^version = "\(.*\)"/\1/p' "$checkout/Cargo.toml")"

# The crates that need no Bevy are verified below, by being built from their packages.
(cd "$checkout" && cargo package --quiet --allow-dirty --no-verify "${published[@]/#/--package=}")
cd "$outside"
for crate in "${published[@]}"; do
    tar -xmzf "$CARGO_TARGET_DIR/package/$crate-$version.crate"
    test -s "$crate-$version/README.md" -a -s "$crate-$version/LICENSE-MIT" -a -s "$crate-$version/LICENSE-APACHE"
done

# Unoptimised, so that the test is quick and also shows that the bits do not depend on optimisation.
export CARGO_PROFILE_DEV_DEBUG=0

install_and_run() {
    local root="$outside/$1"
    shift
    cargo install --quiet --debug --root "$root" "$@"
    "$root/bin/anyup" sim --seconds 8 | tee "$root/summary"
    grep -q "$(awk '$2 == "tour" { print "state hash: " $1 }' "$checkout/crates/anyup_scene/scenes/hashes.txt")" "$root/summary"
}

run_first_program() {
    cargo new --quiet --vcs none "$1"
    echo "anyup = $2" >>"$1/Cargo.toml"
    awk '/^```/ { inside = ($0 == "```rust"); next } inside' "$checkout/docs/start/rust.md" >"$1/src/main.rs"
    (cd "$1" && cargo run --quiet) | grep "standing under the planet"
}

# With glam's plain arithmetic, the narrow phase has no SIMD. Its bits must be the same.
glam="$(sed -n 's/^glam = //p' "$checkout/Cargo.toml")"
printf '\n[dependencies.glam]\nversion = %s\nfeatures = ["scalar-math"]\n' "$glam" >>"anyup_cli-$version/Cargo.toml"
install_and_run from-packages --path "anyup_cli-$version" \
    --config "patch.crates-io.anyup.path='$outside/anyup-$version'" \
    --config "patch.crates-io.anyup_scene.path='$outside/anyup_scene-$version'"
run_first_program game_from_package "{ path = \"../anyup-$version\" }"

commit="$(git -C "$checkout" rev-parse HEAD)"
install_and_run from-git --locked --git "file://$checkout" --rev "$commit" anyup_cli
run_first_program game_from_git "{ git = \"file://$checkout\", rev = \"$commit\" }"
