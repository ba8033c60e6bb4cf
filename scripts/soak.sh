#!/usr/bin/env bash
# Plays ships and walkers at random for HOURS of simulated time, on every mesh of the corpus and on
# generated ground. It prints each fault with its seed. To see one again: scripts/soak.sh 0.01 SEED
set -euo pipefail
cd "$(dirname "$0")/.."

export ANYUP_SOAK_HOURS="${1:?usage: scripts/soak.sh HOURS [FIRST_SEED]}" ANYUP_SOAK_SEED="${2:-0}"
: "${ANYUP_CORPUS:?set ANYUP_CORPUS to the folder that holds the corpus}"
cargo test --package anyup_scene --test soak -- --ignored --nocapture every_mesh
