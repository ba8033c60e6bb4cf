#!/usr/bin/env bash
# Builds the Godot add-on for this machine, as a zip to unpack into a project's addons folder.
#
#   hosts/godot/package.sh [--test] [ZIP]
#
# The zip is target/anyup-godot.zip unless it is named. If it exists, the libraries that it has for
# other systems are kept. The demo project beside this script gets the library too. With --test, it
# is a debug build with one more class, which the tests need.
set -euo pipefail
here="$(cd "$(dirname "$0")" && pwd)"
checkout="$here/../.."
target="${CARGO_TARGET_DIR:-$checkout/target}"
mkdir -p "$target"

profile=release folder=release features=
if [ "${1:-}" = --test ]; then
    profile=dev folder=debug features=simulation
    shift
fi
archive="${1:-$target/anyup-godot.zip}"
archive="$(cd "$(dirname "$archive")" && pwd)/$(basename "$archive")"

case "$(uname -s)" in
Linux) system=linux library=libanyup_godot.so ;;
Darwin) system=macos library=libanyup_godot.dylib ;;
*) system=windows library=anyup_godot.dll ;;
esac
case "$(uname -m)" in
aarch64 | arm64) processor=arm64 ;;
*) processor=x86_64 ;;
esac

(cd "$checkout" && cargo build --quiet --locked -p anyup_godot --profile "$profile" --features "$features")

bin="$here/addons/anyup/bin/$system.$processor"
mkdir -p "$bin"
# An editor that has the old file open would crash if that were written over.
rm -f "$bin/$library"
cp "$target/$folder/$library" "$bin/"

staging="$(mktemp -d)"
trap 'rm -rf "$staging"' EXIT
cp -R "$here/addons/anyup" "$staging/"
cp "$checkout"/LICENSE-* "$staging/anyup/"
(cd "$staging" && zip -q -r "$archive" anyup -x '*.import' '*.uid')
echo "$archive"
