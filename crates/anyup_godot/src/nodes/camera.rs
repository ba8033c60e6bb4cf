//! What the two cameras have in common.

use anyup::config::Config;
use anyup::world::{Handle, SettingGroup, World, WorldError};
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::prelude::*;

use crate::by_name::{ByName, instantiate};
use crate::convert::{rigid, transform3d};
use crate::problem::{Memo, Problem, Result};
use crate::property::{Property, Schema};
use crate::space::Link;
use crate::stage::{Stage, lineage};

/// A camera's schema, with the class of what it films.
pub(super) fn schema(class: &'static str, about: &'static str, films: &'static str) -> Schema {
    let target = "What it films. With none, it films the one that it is a child of.";
    let current =
        "Whether it becomes its viewport's camera as it enters the tree, and when this is set.";
    Schema::new(class, about)
        .with(Property::node("target", films, target))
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
    lens: Option<Gd<Node3D>>,
    was_current: Option<bool>,
}

impl Camera {
    pub(super) fn sync<C: Config + 'static>(
        &mut self,
        link: &Link,
        stage: &mut Stage,
        films: &str,
        group: SettingGroup,
        add: Add<C>,
    ) -> Result {
        let sheet = &link.sheet;
        if !stage.is_edited {
            self.mount_lens(link, stage)?;
        }
        let target =
            sheet.node("target")?.or_else(|| lineage(&link.node).find(|it| it.is_class(films)));
        let missing = || Problem::new(format!("it needs a `target`, or an {films} as its parent"));
        let Some(&target) = stage.movers.get(&target.ok_or_else(missing)?.instance_id()) else {
            return Ok(());
        };
        let camera = match self.handle.or_else(|| sheet.adopted.take()) {
            Some(camera) => camera,
            None => add(&mut stage.world, target, sheet.config(group)?)?,
        };
        self.handle = Some(camera);
        if self.target.replace(target) != Some(target) {
            stage.world.set_target(camera, target)?;
        }
        if self.tuning.is_due(sheet.revision()) {
            let config = sheet.config::<C>(group);
            self.tuning.outcome = config.and_then(|it| Ok(stage.world.set_config(camera, it)?));
        }
        self.tuning.outcome.clone()
    }

    /// Whether its viewport looks through it.
    pub(super) fn is_current(&self) -> bool {
        self.lens().is_some_and(|lens| lens.read("current") == Ok(true))
    }

    /// Shows the view a `share` of the way through the last tick.
    pub(super) fn film(&mut self, link: &Link, stage: &Stage, share: f32) {
        let is_moving =
            link.node.can_process() && self.target.is_some_and(|it| stage.world.contains(it));
        let share = if is_moving { share } else { 1.0 };
        let Some(view) = self.handle.and_then(|it| stage.world.view(it, share).ok()) else {
            return;
        };
        link.node.clone().set_global_transform(transform3d(rigid(view.pose)));
        self.lens().into_iter().for_each(|mut lens| lens.set("fov", &view.fov.to_variant()));
    }

    pub(super) fn leave(&mut self, stage: &mut Stage) {
        self.handle.take().into_iter().for_each(|camera| stage.remove(camera));
    }

    fn lens(&self) -> Option<Gd<Node3D>> {
        self.lens.clone().filter(Gd::is_instance_valid)
    }

    fn mount_lens(&mut self, link: &Link, stage: &mut Stage) -> Result {
        if self.lens().is_none() {
            let mut node = link.node.clone();
            // It is placed anew for each frame, wherever its parent is drawn.
            node.set_as_top_level(true);
            node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            self.lens = Some(lens_of(&node)?);
        }
        let (Some(lens), current) = (self.lens(), link.sheet.flag("current")) else {
            return Ok(());
        };
        if self.was_current.replace(current) != Some(current) {
            lens.tell("set_current", vslice![current])?;
        }
        if self.is_current() && !stage.lenses.contains(&lens.instance_id()) {
            stage.lenses.push(lens.instance_id());
        }
        Ok(())
    }
}

/// The `Camera3D` that is a child of `node`. If the game gave it none, it gets a hidden one.
fn lens_of(node: &Gd<Node3D>) -> Result<Gd<Node3D>> {
    let children = node.get_children_ex().include_internal(true).done();
    if let Some(lens) = children.iter_shared().find(|child| child.is_class("Camera3D")) {
        return Ok(lens.cast());
    }
    let lens = instantiate::<Node3D>("Camera3D")?;
    node.clone().add_child_ex(&lens).internal(InternalMode::BACK).done();
    Ok(lens)
}
