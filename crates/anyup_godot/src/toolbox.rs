//! Functions that belong to no one node.

use anyup::glam::Vec3;
use anyup_scene::{Simulation, builtin};
use godot::prelude::*;

use crate::convert::{finite, vector3};
use crate::problem::{Problem, Result};
use crate::space::with_space;

/// Each function that takes a `node` asks the world that this is in.
#[derive(GodotClass)]
#[class(no_init, tool, base = Object)]
struct AnyUp {}

#[godot_api]
impl AnyUp {
    /// The acceleration at a global `point`, in m/s².
    #[func]
    fn gravity_at(node: Gd<Node3D>, point: Vector3) -> Vector3 {
        with_space(&node, |space| {
            let point = finite("point", point)?;
            Ok(vector3(space.stage.world.gravity_at(point)))
        })
    }

    /// The unit direction against gravity at a global `point`, or zero where nothing pulls.
    #[func]
    fn up_at(node: Gd<Node3D>, point: Vector3) -> Vector3 {
        with_space(&node, |space| {
            let point = finite("point", point)?;
            Ok(vector3(space.stage.world.up_at(point).unwrap_or(Vec3::ZERO)))
        })
    }

    /// Takes a node out of the world and puts it in as it is now. Ground leaves its riders behind,
    /// grass grows back, a pickup is there again and a race starts again.
    #[func]
    fn renew(node: Gd<Node3D>) {
        with_space(&node, |space| {
            space.renew(&node);
            Ok(())
        });
    }

    /// The hash of all that has happened in the world. Peers that agree have the same one.
    #[func]
    fn state_hash(node: Gd<Node3D>) -> GString {
        with_space(&node, |space| Ok(hexadecimal(space.stage.world.hash())))
    }

    /// Runs the scene file or the level at a `path` of this machine as `anyup sim` does, apart from
    /// any node, and gives its hash. With a negative number of `ticks`, it runs for its own length.
    #[func]
    fn simulate(path: GString, #[opt(default = -1)] ticks: i64) -> GString {
        let run = || -> Result<u64> {
            let scene = builtin::open(path.to_string())?;
            let ticks = u64::try_from(ticks).unwrap_or_else(|_| scene.ticks_in(scene.seconds));
            let mut simulation = Simulation::new(scene)?;
            (0..ticks).for_each(|_| simulation.step());
            Ok(simulation.hash())
        };
        let report = |problem: &Problem| {
            godot::global::push_error(vslice![problem.to_string()]);
        };
        run().inspect_err(report).map(hexadecimal).unwrap_or_default()
    }
}

fn hexadecimal(hash: u64) -> GString {
    GString::from(&format!("{hash:016x}"))
}
