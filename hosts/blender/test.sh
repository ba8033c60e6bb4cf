#!/usr/bin/env bash
# Lints, packages and tests the Blender extension. It needs Python 3.11, as Blender does.
#   ANYUP  the command to test with (default: built with cargo)
#   BPY    the version of Blender, from PyPI (default: 5.0.1)
#   VENV   where that is installed (default: under target/)
set -euo pipefail
cd "$(dirname "$0")"
target=${CARGO_TARGET_DIR:-$PWD/../../target}
bpy=${BPY:-5.0.1}
venv=${VENV:-$target/blender-$bpy}

if [ -z "${ANYUP:-}" ]; then
  cargo build --quiet -p anyup_cli
  export ANYUP=$target/debug/anyup
fi
[ -d "$venv" ] || "${PYTHON:-python3.11}" -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile "bpy==$bpy" ruff mypy

"$venv/bin/ruff" format --check --no-cache
"$venv/bin/ruff" check --no-cache
"$venv/bin/mypy" --cache-dir "$venv/mypy-cache"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
ANYUP_TEST_FOLDER=$folder BLENDER_USER_RESOURCES=$folder "$venv/bin/python" -B -u tests/run.py
