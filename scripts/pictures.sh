#!/usr/bin/env bash
# Makes the docs' pictures of the playground. With no display, run it under `xvfb-run -a`.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p docs/images

picture() {
    local name="$1" scene="$2" seconds="$3" overlays="$4"
    cargo run --quiet -- "$scene" --at "$seconds" --show "$overlays" --quality high \
        --size 1120x630 --screenshot "docs/images/$name.jpg"
}

picture starhop starhop 1 status,controls
picture galaxy galaxy 1 nothing
picture circuit circuit 9 status
picture meadow meadow 3 nothing
picture garden garden 2 nothing
picture park park 0.8 nothing
picture prairie prairie 1 nothing
picture eight eight 6 status
picture tuning galaxy 1 status,tuning,gizmos
