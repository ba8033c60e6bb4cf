//! The checks of an edit that need no world.

use glam::Vec3;

use super::error::{finite, finite_number};
use super::{Edit, Errand, Input, Object, Result, Thing};
use crate::config::Config;
use crate::frame::Pose;

impl Edit {
    /// This edit with unit rotations, unless every world would refuse it, as for a NaN or a setting
    /// that is out of range. It is for a host that makes edits to things of its own.
    pub fn checked(mut self) -> Result<Self> {
        match &mut self {
            Self::Add(thing) => thing.check()?,
            Self::Change(_, object) => check_object(object)?,
            Self::Teleport(_, pose) | Self::MoveTo(_, pose) => *pose = pose.checked()?,
            Self::Face(_, turn) => *turn = Pose::new(Vec3::ZERO, *turn).checked()?.rotation,
            Self::Shift(_, offset) => _ = finite("offset", *offset)?,
            Self::Pin { pose, velocity, .. } => {
                (*pose, *velocity) = (pose.checked()?, finite("velocity", *velocity)?);
            }
            Self::Control(_, input) => input.check()?,
            Self::Overrule(_, input) => input.iter().try_for_each(Input::check)?,
            Self::Act(_, action) => action.check()?,
            Self::Errand(_, errand) => errand.iter().try_for_each(Errand::check)?,
            Self::Driver(_, config) => config.iter().try_for_each(Config::validate)?,
            Self::Progress(_, progress) => _ = finite_number("progress", *progress)?,
            Self::Look(_, angles) => _ = finite("look", angles.extend(0.0))?,
            Self::Stick(_, stick) => _ = finite("stick", stick.extend(0.0))?,
            Self::DefaultGravity(Some(pull)) => _ = finite("default gravity", *pull)?,
            _ => {}
        }
        Ok(self)
    }
}

impl Thing {
    fn check(&mut self) -> Result<()> {
        let (start, settings) = match self {
            Self::Object { object, .. } => return check_object(object),
            Self::Walker { start, config } => (Some(start), config.validate()),
            Self::Racer { start, config } => (Some(start), config.validate()),
            Self::Prop { start, config } => (Some(start), config.validate()),
            Self::FollowCamera { config, .. } => (None, config.validate()),
            Self::ChaseCamera { config, .. } => (None, config.validate()),
            Self::Race { rules, .. } => (None, rules.validate()),
        };
        start.into_iter().try_for_each(|start| start.check())?;
        Ok(settings?)
    }
}

fn check_object(object: &mut Object) -> Result<()> {
    object.clone().prepare().map(|plan| *object = plan.object)
}
