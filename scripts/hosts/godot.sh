# shellcheck shell=bash disable=SC2154
# The Godot add-on, unpacked from its zip into projects outside the checkout.

addon="$checkout/hosts/godot"

prepare_host() {
    need_packages zip unzip
    find_godot
    "$addon/package.sh" --test "$work/anyup-godot.zip" >/dev/null
    new_project bare
    printf 'config_version=5\n' >"$work/bare/project.godot"
    cp "$addon"/tests/{hash,newcomer}.gd "$work/bare/"
}

run_scene() {
    "${godot[@]}" --path "$work/bare" --headless --script hash.gd -- "$(realpath "$1")" | grep '^state hash'
}

test_host() {
    (cd "$checkout" && cargo clippy --quiet --locked -p anyup_godot --features simulation -- -D warnings)
    lint_gdscript

    # The manual's first steps, in a project that has nothing but the zip.
    run_cleanly "${godot[@]}" --path "$work/bare" --headless --import
    run_cleanly "${godot[@]}" --path "$work/bare" --headless --script newcomer.gd

    new_project demo
    cp -R "$addon"/{project.godot,demo,tests} "$work/demo/"
    # That hides the tests from a user's editor, whose build of the add-on lacks a class that they use.
    rm "$work/demo/tests/.gdignore"
    cp "$checkout/examples/blender/halo.glb" "$checkout/docs/godot.md" "$work/demo/tests/"
    local demo=("${godot[@]}" --path "$work/demo")
    run_cleanly "${demo[@]}" --headless --import
    run_cleanly "${demo[@]}" --headless --editor --script tests/editor.gd
    # These look at the errors themselves, since some are meant.
    run_logged "${demo[@]}" --headless --script tests/run.gd
    # Godot has two physics engines, and new projects use Jolt.
    printf '[physics]\n3d/physics_engine="Jolt Physics"\n' >"$work/demo/override.cfg"
    run_logged "${demo[@]}" --headless --script tests/run.gd -- physics levels

    need_packages xvfb xauth mesa-vulkan-drivers libvulkan1 libgl1-mesa-dri libglx-mesa0 libgl1
    local renderer
    for renderer in forward_plus gl_compatibility; do
        run_cleanly xvfb-run -a "${demo[@]}" --rendering-method "$renderer" --audio-driver Dummy \
            --resolution 160x120 --script tests/drawing.gd -- "$renderer"
    done
}

# Sets the command ${godot[@]}: to $GODOT, to a Godot 4.6 or later on the PATH, or else to Debian's.
find_godot() {
    local program="${GODOT:-godot}"
    if [ -z "${GODOT:-}" ] && ! godot --headless --version 2>/dev/null | grep -qE '^4\.([6-9]|[1-9][0-9])\.'; then
        program="$tools/godot/godot"
        [ -x "$program" ] || "$addon/fetch-godot.sh" "$tools/godot"
    fi
    # It keeps its settings apart from the user's, and ticks once a frame however long that takes.
    godot=(env XDG_CONFIG_HOME="$work/config" XDG_DATA_HOME="$work/data" "$program" --no-header --fixed-fps 60)
}

# A folder with the add-on in it: new_project NAME
new_project() {
    mkdir -p "$work/$1"/{addons,.godot}
    unzip -q "$work/anyup-godot.zip" -d "$work/$1/addons"
    # The editor would write this, but a headless one that finds a new extension crashes as it quits.
    echo res://addons/anyup/anyup.gdextension >"$work/$1/.godot/extension_list.cfg"
}

# Runs a command, and prints its score, or all of its output if it fails. Godot goes on running after
# an error in a script, so there is a time limit.
run_logged() {
    timeout 600 "$@" >"$work/log.txt" 2>&1 || fail_with_log
    grep ' passed, ' "$work/log.txt" || true
}

# Like run_logged, and no error may be printed. Any editor that runs a script leaks as it quits.
run_cleanly() {
    run_logged "$@"
    if grep -v 'leaked at exit' "$work/log.txt" | grep ERROR >/dev/null; then
        fail_with_log
    fi
}

fail_with_log() {
    cat "$work/log.txt" >&2
    exit 1
}

lint_gdscript() {
    local venv="$tools/gdtoolkit"
    if [ ! -x "$venv/bin/gdlint" ]; then
        python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
        python3 -m venv "$venv"
        "$venv/bin/pip" install --quiet 'gdtoolkit==4.5.*'
    fi
    "$venv/bin/gdformat" --check "$addon"/{addons,demo,tests}
    "$venv/bin/gdlint" "$addon"/{addons,demo,tests}
}
