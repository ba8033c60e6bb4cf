#!/usr/bin/env bash
# Wraps rustc, so that the npm package's module is built for size, and what every tick runs for speed.
#
# Stable Rust has one level of optimisation for a whole crate, but LLVM has one for each function. So
# this lists a crate's functions, and tells LLVM about each by name. It changes no result.
# Cargo watches neither this file nor entries.txt: after an edit, touch crates/anyup/src/lib.rs.
set -euo pipefail

# Outside `anyup`, a function that needs much stack is not inlined. Its copies then lie together, and compress well.
[[ " $* " == *' --crate-name anyup '* ]] || set -- "$@" -C llvm-args=-inline-max-stacksize=16

# The functions whose paths begin with one of `hot` are built for speed. Those whose paths end with
# one of `entries` stay out of their callers, since the module is cut there.
entries="$(awk '/^[a-z]/ { print $2 }' "$(dirname "$0")/../../hosts/web/tools/wasm/entries.txt" | paste -sd '|' -)"
case " $* " in
*' --crate-name anyup '*)
    # A walker's tick, and the kernels of grass.
    hot=(
        anyup::walker::{tick,walk,steer,jump,events,state,mode,config::WalkerInput}
        anyup::motor::{Motor,config::MotorConfig,run,snap,travel,posture,footing,contact,stairs,state,ride,open,solid,rest}
        anyup::surface::{room,cache,shortlist,batch,sweep,contact,piece,last_body,terrain,mesh::store,shape::Placed}
        'anyup::surface::bodies::Bodies as anyup::surface::Surface'
        anyup::gravity::fields::Fields{::pull_of_winner,::winner,::ambient_pull,' as anyup::gravity::Gravity'}
        anyup::geometry::{aabb,capsule,lanes,planes,prisms,segment,separators,simd,triangle,bvh::packed::{near,search}}
        anyup::frame::{direction,heading,rotation,pose,lag}
        anyup::world::{step,moving,batches,census,control,action::Input,handle::Handles::id,stage::{running,controls,clock}}
        'anyup::world::read::<impl anyup::world::World>::'{id,drawn_pose}
        anyup::config::ConfigError::unless_finite
        anyup::world::stage::triggers::Triggers::detect
        anyup::grass::{batch,chunk,occluder,press,recovery,visibility,ground::scatter,sow::recipe,view::tile}
        anyup::random
        fearless_simd
    )
    ;;
*' --crate-name anyup_web '*)
    # The calls of every tick.
    hot=(anyup_web::{call::call,world::step,movers::{control,controls_of},options::take_controls,things::poses})
    hot+=(anyup_web::wire::output::Output::push_all)
    ;;
*) exec "$@" ;;
esac
# Any other function of `anyup` with more lines than this in LLVM's text stays out of its callers, or it
# would be built for speed with them.
long=150

scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT

# The same build, with no output that cargo would act on.
listing=()
for argument; do
    [[ "$argument" =~ ^--(emit|json|error-format)= ]] || listing+=("$argument")
done
"${listing[@]}" --emit=llvm-ir="$scratch/crate.ll" -C lto=off -C no-prepopulate-passes --cap-lints allow

# Comments before each definition give its path and its attributes.
awk -v hot="$(IFS='|' && echo "${hot[*]}")" -v entries="::($entries)\$" -v long="$long" '
    BEGIN { count = split(hot, starts, "|") }
    /^; Function Attrs:/ { path = above; sub(/^; <?/, "", path); inlines = /inline/ }
    /^define / { match($0, /@[^(]+/); name = substr($0, RSTART + 1, RLENGTH - 1); gsub(/"/, "", name); first = NR }
    { above = $0 }
    /^}/ {
        is_hot = 0
        for (i = 1; i <= count; i++) {
            if (index(path, starts[i]) == 1 && substr(path, length(starts[i]) + 1) ~ /^([:> ]|$)/) is_hot = found[i] = 1
        }
        if (is_hot && path !~ / as (core::fmt|anyup::config)::/) {
            print "-Cllvm-args=-force-remove-attribute=" name ":minsize -force-remove-attribute=" name ":optsize"
            print "-Cllvm-args=-force-attribute=" name ":inlinehint"
        }
        plain = path
        gsub(/>::/, "::", plain)
        if (plain ~ entries || !is_hot && path ~ /^anyup::/ && !inlines && NR - first > long) {
            print "-Cllvm-args=-force-attribute=" name ":noinline"
        }
    }
    END {
        for (i = 1; i <= count; i++) {
            if (!found[i]) failure = failure "error: web-rustc.sh lists " starts[i] ", which names no function\n"
        }
        printf "%s", failure >"/dev/stderr"
        exit failure != ""
    }
' "$scratch/crate.ll" >"$scratch/attributes"

# A build for size inlines little and unrolls nothing. These passes do so where speed is wanted, which
# is the only place where LLVM heeds a hint to inline.
"$@" "@$scratch/attributes" -C llvm-args=-inlinehint-threshold=600 \
    -C 'passes=cgscc(inline) function(sroa,loop-unroll<O2;no-partial;no-runtime;no-peeling>)'
