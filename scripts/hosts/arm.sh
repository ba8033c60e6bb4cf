# shellcheck shell=bash disable=SC2154
# The command, built for AArch64 and run under QEMU.

target=aarch64-unknown-linux-gnu

prepare_host() {
    need_packages qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    local path="$PATH"
    if [ ! -d "$(rustc --print target-libdir --target "$target")" ] && ! rustup target add "$target" 2>/dev/null; then
        need_conda rust-arm --no-deps rust=1.94.0 rust-std-x86_64-unknown-linux-gnu=1.94.0 "rust-std-$target=1.94.0"
        path="$tools/rust-arm/bin:$PATH"
    fi
    (cd "$checkout" && PATH="$path" CARGO_TARGET_DIR="$CARGO_TARGET_DIR/arm" \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
        cargo build --quiet --locked --ignore-rust-version --target "$target" -p anyup_cli)
}

run_scene() {
    qemu-aarch64 -L /usr/aarch64-linux-gnu "$CARGO_TARGET_DIR/arm/$target/debug/anyup" sim "$1" | grep '^state hash'
}

# Its test is that the built-in scenes give the native hashes.
test_host() {
    :
}
