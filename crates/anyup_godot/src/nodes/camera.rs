//! What the two cameras have in common.

use anyup::config::Config;
use anyup::world::{Handle, SettingGroup, World, WorldError};
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::prelude::*;

use crate::bridge::Bridge;
use crate::by_name::{ByName, instantiate};
use crate::convert::{rigid, transform3d};
use crate::memo::Memo;
use crate::problem::{Problem, Result};
use crate::property::{Property, Schema};
use crate::space::Link;
use crate::tree::lineage;

/// A camera's schema, with the class of what it follows.
pub(super) fn schema(
    class: &'static str,
    about: &'static str,
    target_class: &'static str,
) -> Schema {
    let target = "What it follows. With none, it follows the one that it is a child of.";
    let current =
        "Whether it becomes its viewport's camera as it enters the tree, and when this is set.";
    Schema::new(class, about)
        .with(Property::node("target", target_class, target))
        .with(Property::flag("current", true, current))
}

/// Adds a camera with a config of this type.
type Add<C> = fn(&mut World, Handle, C) -> std::result::Result<Handle, WorldError>;

/// A camera in the world, and the `Camera3D` that shows its view.
#[derive(Default)]
pub(super) struct Camera {
    pub(super) handle: Option<Handle>,
    pub(super) target: Option<Handle>,
    tuning: Memo<u64>,
    camera_3d: Option<Gd<Node3D>>,
    was_current: Option<bool>,
}

impl Camera {
    pub(super) fn sync<C: Config + 'static>(
        &mut self,
        link: &Link,
        bridge: &mut Bridge,
        target_class: &str,
        group: SettingGroup,
        add: Add<C>,
    ) -> Result {
        let values = &link.values;
        if !bridge.is_edited {
            self.mount_camera_3d(link, bridge)?;
        }
        let target = values
            .node("target")?
            .or_else(|| lineage(&link.node).find(|it| it.is_class(target_class)));
        let missing =
            || Problem::new(format!("it needs a `target`, or an {target_class} as its parent"));
        let Some(&target) = bridge.movers.get(&target.ok_or_else(missing)?.instance_id()) else {
            return Ok(());
        };
        let camera = match self.handle.or_else(|| values.adopted.take()) {
            Some(camera) => camera,
            None => add(&mut bridge.world, target, values.config(group)?)?,
        };
        self.handle = Some(camera);
        if self.target.replace(target) != Some(target) {
            bridge.world.set_target(camera, target)?;
        }
        self.tuning.run(values.revision(), || {
            Ok(bridge.world.set_config(camera, values.config::<C>(group)?)?)
        })
    }

    /// Whether its viewport looks through it.
    pub(super) fn is_current(&self) -> bool {
        self.camera_3d().is_some_and(|camera_3d| camera_3d.read("current") == Ok(true))
    }

    /// Shows the view a `share` of the way through the last tick.
    pub(super) fn update_camera(&mut self, link: &Link, bridge: &Bridge, share: f32) {
        let is_moving =
            link.node.can_process() && self.target.is_some_and(|it| bridge.world.contains(it));
        let share = if is_moving { share } else { 1.0 };
        let Some(view) = self.handle.and_then(|it| bridge.world.view(it, share).ok()) else {
            return;
        };
        link.node.clone().set_global_transform(transform3d(rigid(view.pose)));
        self.camera_3d()
            .into_iter()
            .for_each(|mut camera_3d| camera_3d.set("fov", &view.fov.to_variant()));
    }

    pub(super) fn leave(&mut self, bridge: &mut Bridge) {
        self.handle.take().into_iter().for_each(|camera| bridge.remove(camera));
    }

    fn camera_3d(&self) -> Option<Gd<Node3D>> {
        self.camera_3d.clone().filter(Gd::is_instance_valid)
    }

    fn mount_camera_3d(&mut self, link: &Link, bridge: &mut Bridge) -> Result {
        if self.camera_3d().is_none() {
            let mut node = link.node.clone();
            // It is placed anew for each frame, wherever its parent is drawn.
            node.set_as_top_level(true);
            node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            self.camera_3d = Some(camera_3d_of(&node)?);
        }
        let (Some(camera_3d), current) = (self.camera_3d(), link.values.flag("current")) else {
            return Ok(());
        };
        if self.was_current.replace(current) != Some(current) {
            camera_3d.tell("set_current", vslice![current])?;
        }
        if self.is_current() && !bridge.cameras_3d.contains(&camera_3d.instance_id()) {
            bridge.cameras_3d.push(camera_3d.instance_id());
        }
        Ok(())
    }
}

/// The `Camera3D` that is a child of `node`. If the game gave it none, it gets a hidden one.
fn camera_3d_of(node: &Gd<Node3D>) -> Result<Gd<Node3D>> {
    let children = node.get_children_ex().include_internal(true).done();
    if let Some(camera_3d) = children.iter_shared().find(|child| child.is_class("Camera3D")) {
        return Ok(camera_3d.cast());
    }
    let camera_3d = instantiate::<Node3D>("Camera3D")?;
    node.clone().add_child_ex(&camera_3d).internal(InternalMode::BACK).done();
    Ok(camera_3d)
}
