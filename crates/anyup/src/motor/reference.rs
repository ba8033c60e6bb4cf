//! Staying with a planet that moves, while in the air over it.
//!
//! A lift in a gravity that stands still only lends a jump its velocity. A planet takes its gravity
//! along, so a jump there is made in the planet's frame, and comes down on its spot.

use glam::Vec3;

use super::{Hold, Motor};
use crate::frame::{Motion, Pose, rotation};
use crate::surface::BodyId;

/// A moving body that it has stood on, and that its gravity field moves with. It jumps and falls in
/// the frame of this body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ReferenceBody {
    pub(super) body: BodyId,
    /// The field's pose in the body's frame.
    pub(super) field: Pose,
    /// The velocity of the body's origin in the last tick.
    pub(super) velocity: Vec3,
    /// What the body's spin added to that at the feet.
    pub(super) spin_velocity: Vec3,
}

impl Motor<'_> {
    /// How its reference body moved in this tick. It forgets one that the field did not move with.
    #[inline]
    pub(super) fn reference_motion(&mut self) -> Option<Motion> {
        /// The field may be this far off, in metres or radians, besides the rounding of its place.
        const OFF: f32 = 1e-4;
        let reference = self.state.reference?;
        let motion = self.context.surface.motion(reference.body).filter(|motion| {
            self.field_pose().is_some_and(|field| {
                let expected = motion.now.pose(reference.field);
                let size = field.position.length() + reference.field.position.length();
                let turn = rotation::compose(field.rotation, expected.rotation.conjugate());
                field.position.distance(expected.position) <= OFF + 16.0 * f32::EPSILON * size
                    && turn.xyz().length() <= OFF
            })
        });
        self.state.reference = self.state.reference.filter(|_| motion.is_some());
        motion
    }

    /// Keeps its `reference` body up to date while `place` carries it with this `motion`. If it has
    /// no reference that moves, a moving `place` becomes one.
    #[inline]
    pub(super) fn update_reference(
        &mut self,
        reference: Option<Motion>,
        place: Hold,
        motion: Motion,
    ) {
        match (self.state.reference, reference.filter(|reference| !reference.is_still())) {
            (Some(known), Some(reference)) => {
                self.set_reference(known.body, known.field, reference, place.point);
            }
            _ if motion.is_still() => self.state.reference = None,
            _ => match self.field_pose() {
                Some(field) => {
                    self.set_reference(
                        place.body,
                        motion.now.inverse().pose(field),
                        motion,
                        place.point,
                    );
                }
                None => self.state.reference = None,
            },
        }
    }

    /// Goes with its `reference` body through the air, and returns how far that takes it. A
    /// ballistic flight does not turn with it.
    pub(super) fn fly_with_reference(&mut self, reference: ReferenceBody, motion: Motion) -> Vec3 {
        let (state, dt) = (&mut *self.state, self.context.dt);
        let mut relative = state.platform_velocity - reference.velocity;
        let mut travel = motion.now.position - motion.before.position;
        if !state.is_ballistic {
            let turn = motion.turn();
            relative = rotation::rotate(turn, relative - reference.spin_velocity);
            state.pull = rotation::rotate(turn, state.pull);
            state.turn_with(motion);
            travel = motion.carry(state.center) - state.center;
        }
        travel += relative * dt;
        self.set_reference(reference.body, reference.field, motion, self.state.position() + travel);
        if let Some(ReferenceBody { velocity, spin_velocity, .. }) = self.state.reference {
            let spin_velocity = if self.state.is_ballistic { Vec3::ZERO } else { spin_velocity };
            self.state.platform_velocity = relative + velocity + spin_velocity;
        }
        travel
    }

    fn set_reference(&mut self, body: BodyId, field: Pose, motion: Motion, feet: Vec3) {
        let velocity = (motion.now.position - motion.before.position) / self.context.dt;
        let spin_velocity = motion.velocity_at(feet, self.context.dt) - velocity;
        self.state.reference = Some(ReferenceBody { body, field, velocity, spin_velocity });
    }

    fn field_pose(&self) -> Option<Pose> {
        self.context.gravity.field_pose(self.state.field?)
    }
}
