#!/usr/bin/env bash
# Wraps rustc, so that the npm package's module is built for size, and what every tick runs for speed.
#
# Stable Rust has one level of optimisation for a whole crate, but LLVM has one for each function. So
# this lists the functions of `anyup`, and tells LLVM about each by name. It changes no result.
# Cargo does not watch this file: after an edit, touch crates/anyup/src/lib.rs.
set -euo pipefail

# The modules and the types whose functions are built for speed: a walker's tick, and the kernels of grass.
hot=(
    'anyup::walker::(tick|walk|steer|jump|events|state|mode|config::WalkerInput)'
    'anyup::motor::(Motor|config::MotorConfig|run|snap|travel|posture|footing|contact|stairs|state|ride|open|solid|rest)'
    'anyup::surface::(room|cache|shortlist|batch|sweep|contact|piece|last_body|terrain|mesh::store|shape::Placed)'
    'anyup::surface::bodies::Bodies as anyup::surface::Surface'
    'anyup::gravity::fields::(Fields::(pull_of_winner|winner|ambient_pull)|Fields as anyup::gravity::Gravity)'
    'anyup::geometry::(aabb|capsule|lanes|planes|prisms|segment|separators|simd|triangle|bvh::packed::(near|search))'
    'anyup::frame::(direction|heading|rotation|pose|lag)'
    'anyup::world::(step|moving|batches|census|control|action::Input|handle::Handles::id|stage::(running|controls|clock))'
    'anyup::grass::(batch|chunk|occluder|press|recovery|visibility|ground::scatter|sow::recipe|view::tile)'
    'anyup::random'
    'fearless_simd'
)
# Any other function of more lines than this in LLVM's text stays out of its callers, or it would be
# built for speed with them.
long=150

# Elsewhere, a function that needs much stack is not inlined. Its copies then lie together, and compress well.
if [[ " $* " != *' --crate-name anyup '* ]]; then
    exec "$@" -C llvm-args=-inline-max-stacksize=16
fi

scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT

# The same build, with no output that cargo would act on.
listing=()
for argument; do
    [[ "$argument" =~ ^--(emit|json|error-format)= ]] || listing+=("$argument")
done
"${listing[@]}" --emit=llvm-ir="$scratch/anyup.ll" -C no-prepopulate-passes --cap-lints allow

# Comments before each definition give its path and its attributes.
awk -v hot="^; <?($(IFS='|' && echo "${hot[*]}"))[:> ]" -v long="$long" '
    /^; Function Attrs:/ { path = above; inlines = /inline/ }
    /^define / { match($0, /@[^(]+/); name = substr($0, RSTART + 1, RLENGTH - 1); gsub(/"/, "", name); first = NR }
    { above = $0 }
    /^}/ && path ~ hot && path !~ / as (core::fmt|anyup::config)::/ {
        print "-Cllvm-args=-force-remove-attribute=" name ":minsize -force-remove-attribute=" name ":optsize"
    }
    /^}/ && path !~ hot && path ~ /^; <?anyup::/ && !inlines && NR - first > long {
        print "-Cllvm-args=-force-attribute=" name ":noinline"
    }
' "$scratch/anyup.ll" >"$scratch/attributes"
grep -q minsize "$scratch/attributes" || echo "warning: no function of anyup is built for speed" >&2

# A build for size inlines little and unrolls nothing. These passes do so where speed is wanted.
"$@" "@$scratch/attributes" -C 'passes=cgscc(inline) function(sroa,loop-unroll<O2;no-partial;no-runtime;no-peeling>)'
