# shellcheck shell=bash disable=SC2154
# Building the npm package and the demo site, for the Node and browser hosts.

web="$checkout/hosts/web"
target=wasm32-unknown-unknown

# Runs one of the package's tools, in its folder.
in_web() {
    (cd "$web" && PATH="$web/node_modules/.bin:$PATH" "$@")
}

# Runs a cargo command on the module: wasm_cargo VERB ARGUMENT...
wasm_cargo() {
    local path="$PATH" folder="$CARGO_TARGET_DIR"
    if [ ! -d "$(rustc --print target-libdir --target "$target")" ] && ! rustup target add "$target" 2>/dev/null; then
        need_conda rust-wasm rust=1.96.0 "rust-std-$target=1.96.0"
        path="$tools/rust-wasm/bin:$PATH" folder="$CARGO_TARGET_DIR/wasm"
    fi
    module="$folder/$target/web/anyup_web.wasm"
    # The messages of panics name source files, and should not name this machine's folders.
    local flags="-C target-feature=+simd128 --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=crates.io"
    (cd "$checkout" && PATH="$path" CARGO_TARGET_DIR="$folder" CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="$flags" \
        cargo "$1" --quiet --locked -p anyup_web --target "$target" --profile web "${@:2}")
}

install_node_packages() {
    # The tools need Node 20.19 or 22.12, which are the first to have this feature.
    if ! command -v npm >/dev/null || ! node -e 'process.exit(process.features.require_module ? 0 : 1)'; then
        need_conda node nodejs=22
        PATH="$tools/node/bin:$PATH"
    fi
    if [ ! "$web/node_modules/.package-lock.json" -nt "$web/package-lock.json" ]; then
        in_web npm ci --no-audit --no-fund --loglevel error
    fi
}

# Writes hosts/web/dist, unless that was built from the same module and sources.
build_package() {
    install_node_packages
    RUSTC_WORKSPACE_WRAPPER="$checkout/scripts/hosts/web-rustc.sh" wasm_cargo rustc -- -C link-arg=--emit-relocs
    local parts="$CARGO_TARGET_DIR/web-parts" sum
    sum="$(cat "$module" "$web"/{tools/split.ts,src/bridge/parts.ts} "$web"/tools/wasm/* | cksum)"
    if [ "$(cat "$parts/sum" 2>/dev/null)" != "$sum" ]; then
        [ -n "${BINARYEN:-}" ] || need_conda binaryen binaryen=121
        rm -rf "$parts"
        PATH="${BINARYEN:-$tools/binaryen}/bin:$PATH" in_web tsx tools/split.ts "$module" "$parts"
        echo "$sum" >"$parts/sum"
    fi
    sum="$sum $(find "$web"/{src,tools,tsconfig*.json} -type f ! -name '*.generated.ts' -print0 | sort -z | xargs -0 cat | cksum)"
    [ "$(cat "$web/dist/.sum" 2>/dev/null)" = "$sum" ] && return
    rm -rf "$web/dist"
    mkdir "$web/dist"
    cp "$parts"/*.wasm "$web/dist"
    cp "$checkout"/LICENSE-* "$web"
    in_web tsx tools/generate.ts
    in_web tsc -p tsconfig.build.json
    echo "$sum" >"$web/dist/.sum"
}

# Writes hosts/web/site/dist.
build_site() {
    in_web vite build site --logLevel warn
}
