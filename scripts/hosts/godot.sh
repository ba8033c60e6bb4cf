# shellcheck shell=bash disable=SC2154
# The Godot add-on, unpacked from its zip into projects outside the checkout.

addon="$checkout/hosts/godot"

prepare_host() {
    need_packages zip unzip
    find_godot
    "$addon/package.sh" --debug "$work/anyup-godot.zip" >/dev/null
    new_project bare
    printf 'config_version=5\n' >"$work/bare/project.godot"
    cp "$addon"/tests/{hash,newcomer}.gd "$work/bare/"
}

run_scene() {
    local output status=0
    output="$("$godot" --headless --no-header --path "$work/bare" --script hash.gd -- "$(realpath "$1")")" || status=$?
    grep '^state hash' <<<"$output" || return "$((status ? status : 1))"
}

test_host() {
    (cd "$checkout" && cargo clippy --quiet --locked -p anyup_godot -- -D warnings)
    lint_gdscript

    # The manual's first steps, in a project that has nothing but the zip.
    run_godot bare --headless --import
    run_godot bare --headless --fixed-fps 60 --script newcomer.gd

    new_project demo
    cp -R "$addon"/{project.godot,demo,tests} "$work/demo/"
    cp "$checkout/examples/blender/halo.glb" "$work/demo/tests/"
    run_godot demo --headless --import
    run_godot demo --headless --editor --script tests/editor.gd
    "$godot" --headless --no-header --path "$work/demo" --fixed-fps 60 --script tests/run.gd 2>"$work/errors.txt" || {
        cat "$work/errors.txt" >&2
        exit 1
    }

    need_packages xvfb xauth mesa-vulkan-drivers libvulkan1 libgl1-mesa-dri libglx-mesa0 libgl1
    local renderer
    for renderer in forward_plus gl_compatibility; do
        xvfb-run -a "$godot" --no-header --path "$work/demo" --rendering-method "$renderer" --audio-driver Dummy \
            --resolution 160x120 --fixed-fps 60 --script tests/drawing.gd
    done
}

# Sets $godot: to $GODOT, to a Godot 4.6 or later on the PATH, or else to Debian's.
find_godot() {
    godot="${GODOT:-godot}"
    if [ -z "${GODOT:-}" ] && ! "$godot" --headless --version 2>/dev/null | grep -qE '^4\.([6-9]|[1-9][0-9])\.'; then
        godot="$tools/godot/godot"
        [ -x "$godot" ] || "$addon/fetch-godot.sh" "$tools/godot"
    fi
    # Godot's own settings and caches stay apart from the user's.
    export XDG_CONFIG_HOME="$work/config" XDG_DATA_HOME="$work/data"
}

# A folder with the add-on in it: new_project NAME
new_project() {
    mkdir -p "$work/$1"/{addons,.godot}
    unzip -q "$work/anyup-godot.zip" -d "$work/$1/addons"
    # The editor would write this, and a run with no editor needs it.
    echo res://addons/anyup/anyup.gdextension >"$work/$1/.godot/extension_list.cfg"
}

# Runs Godot in a project, and fails if it prints an error: run_godot PROJECT ARGUMENT...
run_godot() {
    # An editor that runs a script leaks its first scene tree, with or without the add-on.
    if ! "$godot" --no-header --path "$work/$1" "${@:2}" >"$work/log.txt" 2>&1 ||
        grep -v 'leaked at exit' "$work/log.txt" | grep ERROR >/dev/null; then
        cat "$work/log.txt" >&2
        exit 1
    fi
    grep ' passed, ' "$work/log.txt" || true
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
