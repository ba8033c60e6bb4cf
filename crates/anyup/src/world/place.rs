//! The edits that put a mover or an object somewhere.

use glam::{Quat, Vec3};

use super::actor::{Pin, with_unit};
use super::error::finite;
use super::objects::Placed;
use super::stage::Mover;
use super::{Actor, Id, Result, World};
use crate::frame::{Motion, Pose};

/// Lends the `Unit` of a mover of any kind, with the context of its steps.
macro_rules! with_mover {
    ($world:ident, $id:expr, |$unit:ident, $context:pat_param| $body:expr) => {
        $world
            .lend($id, |role, $context, _| Some(with_unit!(role, $unit => $body)))
            .ok_or_else(|| $world.handles.is_not($id, "a mover"))
    };
}

impl World {
    pub(super) fn apply_teleport(&mut self, id: Id, pose: Pose) -> Result<()> {
        let seconds = self.clock.seconds();
        if let Some(Placed { plan, placement }) = self.objects.placed.get_mut(&id) {
            placement.phase.place_at(pose, &plan.object.trajectory, seconds);
            let carrier = placement.carrier.and_then(|it| self.actors.get(it)).map(Actor::pose);
            self.objects.set_motion(id, Motion::still(self.objects.pose_at(id, seconds, carrier)));
        } else {
            let moved =
                with_mover!(self, id, |it, context| it.running.teleport(pose, &it.config, context));
            moved.map_err(|_| self.handles.is_not(id, "a mover or an object"))?;
        }
        self.teleport_descendants(id);
        Ok(())
    }

    pub(super) fn apply_move_to(&mut self, id: Id, pose: Pose) -> Result<()> {
        let seconds = self.clock.seconds();
        let Placed { plan, placement } = self.placed_mut(id)?;
        placement.phase.place_at(pose, &plan.object.trajectory, seconds);
        self.objects.mark_active(id);
        Ok(())
    }

    pub(super) fn apply_face(&mut self, id: Id, rotation: Quat) -> Result<()> {
        let rotation = Pose::new(Vec3::ZERO, rotation).checked()?.rotation;
        with_mover!(self, id, |it, _| Mover::face(&mut it.running.now, rotation, &it.config))
    }

    pub(super) fn apply_shift(&mut self, id: Id, offset: Vec3) -> Result<()> {
        with_mover!(self, id, |it, _| it.running.now.shift(offset))
    }

    pub(super) fn apply_pin(&mut self, id: Id, pose: Pose, velocity: Vec3) -> Result<()> {
        let pin = Pin { pose: pose.checked()?, velocity: finite("velocity", velocity)? };
        with_mover!(self, id, |it, context| {
            Mover::teleport(&mut it.running.now, pin.pose, &it.config, context);
            it.running.now.set_velocity(pin.velocity);
        })?;
        self.actor_mut(id)?.pinned = Some(pin);
        Ok(())
    }
}
