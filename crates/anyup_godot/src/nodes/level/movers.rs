//! Makes nodes for a level's movers, for its player's camera and for its race.

use anyup::glam::Vec3;
use anyup::world::{Handle, World};
use anyup_scene::{Mover, Scene, SceneHandles, Setup};
use godot::classes::node::InternalMode;
use godot::prelude::*;

use crate::bridge::Bridge;
use crate::by_name::instantiate;
use crate::convert::{rigid, transform3d, vector3};
use crate::nodes::chase_camera::AnyUpChaseCamera;
use crate::nodes::follow_camera::AnyUpFollowCamera;
use crate::nodes::race::AnyUpRace;
use crate::nodes::racer::AnyUpRacer;
use crate::nodes::walker::AnyUpWalker;
use crate::problem::Result;
use crate::property::PropertyValues;
use crate::space::Link;

/// A new node of a class, which stands for a thing that is in the world already.
macro_rules! adopt {
    ($class:ident, $world:expr, $thing:expr) => {{
        let node = $class::new_alloc();
        adopt(&node.bind().values, $world, $thing);
        node.upcast::<Node3D>()
    }};
}

/// Adds them as children of the level, and lists them in `added`. They are internal, so that a
/// duplicate of the level, which makes its own, does not get copies too.
pub(super) fn add_nodes(
    level: &Link,
    scene: &Scene,
    handles: &SceneHandles,
    bridge: &Bridge,
    added: &mut Vec<InstanceId>,
) -> Result {
    let world = &bridge.world;
    let mut add = |mut node: Gd<Node3D>, name: &str| {
        node.set_name(name);
        added.push(node.instance_id());
        level.node.clone().add_child_ex(&node).internal(InternalMode::BACK).done();
    };
    let player = scene.player();
    for (index, (mover, own)) in scene.movers.iter().zip(&handles.movers).enumerate() {
        let is_player = Some(index) == player;
        let (pose, look) = (world.pose(own.mover)?, look_of(mover, &level.values)?);
        let mut node = match mover.racer() {
            None => adopt!(AnyUpWalker, world, own.mover),
            Some(_) => adopt!(AnyUpRacer, world, own.mover),
        };
        node.set("use_input_map", &is_player.to_variant());
        if let Some(setup) = mover.racer() {
            node.set("use_driver", &(setup.driver.is_some() && !mover.player).to_variant());
        }
        // It keeps its own size in a level that is scaled.
        node.set_as_top_level(true);
        node.set_transform(transform3d(rigid(pose)));
        node.add_child(&look);
        if is_player && level.values.flag("adds_camera") {
            let mut camera = match mover.racer() {
                None => adopt!(AnyUpFollowCamera, world, own.camera),
                Some(_) => adopt!(AnyUpChaseCamera, world, own.camera),
            };
            camera.set_name("Camera");
            node.add_child(&camera);
        }
        add(node, &mover.name);
    }
    handles.race.into_iter().for_each(|race| add(adopt!(AnyUpRace, world, race), "Race"));
    Ok(())
}

fn adopt(values: &PropertyValues, world: &World, thing: Handle) {
    values.adopted.set(Some(thing));
    for group in world.settings(thing).unwrap_or_default() {
        for name in group.settings.iter().map(|it| format!("{}{}", group.prefix, it.name)) {
            world.get(thing, &name).into_iter().for_each(|value| values.put_value(&name, value));
        }
    }
}

/// The level's scene for this kind of mover, or else a capsule of its size and colour.
fn look_of(mover: &Mover, values: &PropertyValues) -> Result<Gd<Node>> {
    let (property, radius, height, middle) = match &mover.setup {
        Setup::Racer(it) => ("racer_scene", it.config.radius, 2.0 * it.config.radius, 0.0),
        Setup::Walker(it) => {
            ("walker_scene", it.config.radius, it.config.height, 0.5 * it.config.height)
        }
        _ => return Ok(Node3D::new_alloc().upcast()),
    };
    if let Some(node) = values.object::<PackedScene>(property)?.and_then(|it| it.instantiate()) {
        return Ok(node);
    }
    let [red, green, blue] = mover.look.color.unwrap_or([u8::MAX; 3]);
    let mut material = instantiate::<Resource>("StandardMaterial3D")?;
    material.set("albedo_color", &Color::from_rgba8(red, green, blue, u8::MAX).to_variant());
    let mut mesh = instantiate::<Resource>("CapsuleMesh")?;
    mesh.set("radius", &radius.to_variant());
    mesh.set("height", &height.to_variant());
    mesh.set("material", &material.to_variant());
    let mut node = instantiate::<Node3D>("MeshInstance3D")?;
    node.set("mesh", &mesh.to_variant());
    node.set_position(vector3(Vec3::Y * middle));
    Ok(node.upcast())
}
