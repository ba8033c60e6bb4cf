# shellcheck shell=bash disable=SC2154
# The C library, used as an installed package.

# shellcheck source=samples.sh
source "$checkout/scripts/hosts/samples.sh"

prepare_host() {
    need_packages cmake make g++ pkg-config
    build_native
    [ -z "${ANYUP_UPDATE:-}" ] || check_header
    cmake -S "$checkout/hosts/c" -B "$work/package" -DANYUP_BUILT="$built" -DCMAKE_INSTALL_LIBDIR=lib >/dev/null
    cmake --install "$work/package" --prefix "$work/installed" >/dev/null
    export PKG_CONFIG_PATH="$work/installed/lib/pkgconfig"
    compile sim "$checkout/hosts/c/examples/sim.c"
}

run_scene() {
    "$work/sim" "$1"
}

test_host() {
    need_packages libsdl2-dev valgrind clang-format cppcheck
    check_header
    lint_c

    compile tests "$checkout"/hosts/c/tests/*.c
    "$built/examples/twin" >"$work/twin.txt"
    "$work/tests" "$work/twin.txt"
    # A thread that is still ending as the program exits holds memory that is only possibly lost.
    valgrind --quiet --fair-sched=yes --error-exitcode=1 --suppressions="$checkout/hosts/c/tests/rust.supp" \
        --leak-check=full --show-leak-kinds=definite,indirect --errors-for-leak-kinds=definite,indirect \
        "$work/tests" "$work/twin.txt"

    # The manual's program is the first example.
    samples c c.md | diff - "$checkout/hosts/c/examples/planet.c"
    cp -r "$checkout/hosts/c/examples" "$work/game"
    cmake -S "$work/game" -B "$work/game/build" -DCMAKE_PREFIX_PATH="$work/installed" \
        -DCMAKE_C_FLAGS="${strict[*]}" -DCMAKE_CXX_FLAGS="${strict[*]}" >/dev/null
    cmake --build "$work/game/build" >/dev/null
    "$work/game/build/planet" | grep "standing under the planet, on ground that faces -1.0"
    SDL_VIDEODRIVER=dummy "$work/game/build/window" "${ANYUP_PICTURE:-$work/window.bmp}"
}

strict=(-Wall -Wextra -Wpedantic -Werror)

# compile PROGRAM SOURCE...
compile() {
    local flags
    read -ra flags <<<"$(pkg-config --cflags --libs anyup)"
    cc -std=c99 "${strict[@]}" -o "$work/$1" "${@:2}" "${flags[@]}" -lm -Wl,-rpath,"$work/installed/lib"
}

check_header() {
    local cbindgen="$tools/cbindgen/bin/cbindgen" header="$checkout/crates/anyup_c/include/anyup.h"
    if cbindgen --version 2>/dev/null | grep -q ' 0\.29\.'; then
        cbindgen=cbindgen
    elif [ ! -x "$cbindgen" ]; then
        cargo install --quiet --locked --debug --root "$tools/cbindgen" cbindgen@0.29.4
    fi
    "$cbindgen" --quiet --config "$checkout/crates/anyup_c/cbindgen.toml" --output "$work/anyup.h" \
        "$checkout/crates/anyup_c/src/lib.rs"
    check_current "$work/anyup.h" "$header"
    cc -std=c99 "${strict[@]}" -fsyntax-only -x c "$header"
    c++ -std=c++17 "${strict[@]}" -fsyntax-only -x c++ "$header"
}

lint_c() {
    find "$checkout/hosts/c" \( -name '*.[ch]' -o -name '*.[ch]pp' \) -exec clang-format --dry-run --Werror {} +
    cppcheck --quiet --error-exitcode=1 --enable=warning,performance,portability "$checkout/hosts/c"
}
