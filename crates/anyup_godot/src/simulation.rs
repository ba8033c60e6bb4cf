//! `AnyUpSimulation`, which only the tests' build has.

use anyup_scene::{Simulation, builtin};
use godot::prelude::*;

use crate::problem::Result;

#[derive(GodotClass)]
#[class(no_init, tool, base = Object)]
struct AnyUpSimulation {}

#[godot_api]
impl AnyUpSimulation {
    /// Runs the scene file or the level at a `path` of this machine as `anyup sim` does, apart from
    /// any node, and gives its hash. With a negative number of `ticks`, it runs for its own length.
    #[func]
    fn hash_of(path: GString, #[opt(default = -1)] ticks: i64) -> GString {
        let run = || -> Result<GString> {
            let scene = builtin::open(path.to_string())?;
            let ticks = u64::try_from(ticks).unwrap_or_else(|_| scene.ticks_in(scene.seconds));
            let mut simulation = Simulation::new(scene)?;
            (0..ticks).for_each(|_| simulation.step());
            Ok(GString::from(&format!("{:016x}", simulation.hash())))
        };
        run()
            .inspect_err(|it| godot::global::push_error(vslice![it.to_string()]))
            .unwrap_or_default()
    }
}
