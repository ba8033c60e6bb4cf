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
# Blender links to these even with no window.
if command -v dpkg >/dev/null; then
  # shellcheck source=../../scripts/hosts/packages.sh
  source ../../scripts/hosts/packages.sh
  need_packages libgl1 libgomp1 libsm6 libxfixes3 libxi6 libxkbcommon0 libxrender1 libxxf86vm1
fi
[ -d "$venv" ] || "${PYTHON:-python3.11}" -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile "bpy==$bpy" ruff==0.17.8 mypy==2.5.0

"$venv/bin/ruff" format --check --no-cache
"$venv/bin/ruff" check --no-cache
"$venv/bin/mypy" --cache-dir "$venv/mypy-cache"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
ANYUP_TEST_FOLDER=$folder BLENDER_USER_RESOURCES=$folder "$venv/bin/python" -B -u tests/run.py
