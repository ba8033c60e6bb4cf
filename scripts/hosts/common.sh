# shellcheck shell=bash
# What the scripts of all hosts share.

checkout="$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)"
tools="${XDG_CACHE_HOME:-$HOME/.cache}/anyup-tools"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$checkout/target}"
built="$CARGO_TARGET_DIR/debug"
# It lies outside the checkout, as a user's project does.
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

# shellcheck source=packages.sh
source "$checkout/scripts/hosts/packages.sh"

# Installs conda-forge's packages in a folder of the tools: need_conda FOLDER ARGUMENT...
need_conda() {
    local folder="$tools/$1"
    shift
    [ -e "$folder/ready" ] && return
    command -v micromamba >/dev/null || {
        echo "error: this needs $*. Install that, or micromamba to fetch it." >&2
        exit 2
    }
    rm -rf "$folder"
    micromamba create -y -q -p "$folder" -c conda-forge "$@"
    touch "$folder/ready"
}

# The C library, the command, and the Rust twin of the tests' game.
build_native() {
    (cd "$checkout" && cargo build --quiet --locked -p anyup_c -p anyup_cli --lib --bins --example twin)
}

# Checks that a committed file is what was just generated: check_current GENERATED COMMITTED
check_current() {
    if [ -n "${ANYUP_UPDATE:-}" ]; then
        cp "$1" "$2"
    elif ! diff -u "$2" "$1"; then
        echo "error: $2 is out of date; run this again with ANYUP_UPDATE=1" >&2
        exit 1
    fi
}

same_hashes_as_native() {
    local scene native passed=0
    build_native
    for scene in "$checkout"/crates/anyup_scene/scenes/*.toml; do
        native="$("$built/anyup" sim "$scene" | grep '^state hash')"
        if [ "$(run_scene "$scene")" != "$native" ]; then
            echo "error: $scene does not give the native $native" >&2
            exit 1
        fi
        passed=$((passed + 1))
    done
    echo "hashes: $passed passed, 0 failed"
}
