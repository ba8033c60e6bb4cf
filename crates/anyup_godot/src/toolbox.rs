//! Functions that belong to no one node.

use anyup::glam::Vec3;
use godot::prelude::*;

use crate::convert::{finite, vector3};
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
            Ok(vector3(space.bridge.world.gravity_at(point)))
        })
    }

    /// The unit direction against gravity at a global `point`, or zero where nothing pulls.
    #[func]
    fn up_at(node: Gd<Node3D>, point: Vector3) -> Vector3 {
        with_space(&node, |space| {
            let point = finite("point", point)?;
            Ok(vector3(space.bridge.world.up_at(point).unwrap_or(Vec3::ZERO)))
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
        with_space(&node, |space| Ok(GString::from(&format!("{:016x}", space.bridge.world.hash()))))
    }
}
