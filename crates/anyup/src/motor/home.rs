//! Staying with a planet that moves, while in the air over it.
//!
//! A lift in a gravity that stands still only lends a jump its velocity. A planet takes its gravity
//! along, so a jump there is made in the planet's frame, and comes down on its spot.

use glam::Vec3;

use super::{Hold, Motor};
use crate::frame::{Motion, Pose, rotation};
use crate::surface::BodyId;

/// A moving body that it has stood on, and that its gravity field moves with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Home {
    pub(super) body: BodyId,
    /// The field's pose in the body's frame.
    pub(super) field: Pose,
    /// The velocity of the body's origin in the last tick.
    pub(super) velocity: Vec3,
    /// What the body's spin added to that at the feet.
    pub(super) swing: Vec3,
}

impl Motor<'_> {
    /// How its home moved in this tick. It forgets a home that the field did not move with.
    #[inline]
    pub(super) fn home_motion(&mut self) -> Option<Motion> {
        /// The field may be this far off, in metres or radians, besides the rounding of its place.
        const OFF: f32 = 1e-4;
        let home = self.state.home?;
        let motion = self.context.surface.motion(home.body).filter(|motion| {
            self.field_pose().is_some_and(|field| {
                let expected = motion.now.pose(home.field);
                let size = field.position.length() + home.field.position.length();
                let turn = rotation::compose(field.rotation, expected.rotation.conjugate());
                field.position.distance(expected.position) <= OFF + 16.0 * f32::EPSILON * size
                    && turn.xyz().length() <= OFF
            })
        });
        self.state.home = self.state.home.filter(|_| motion.is_some());
        motion
    }

    /// Keeps track of its `home` while `place` carries it. With none, a place that moves may be one.
    #[inline]
    pub(super) fn note_home(&mut self, home: Option<Motion>, place: Hold, motion: Motion) {
        match (self.state.home, home.filter(|home| !home.is_still())) {
            (Some(known), Some(home)) => self.set_home(known.body, known.field, home, place.point),
            _ if motion.is_still() => self.state.home = None,
            _ => match self.field_pose() {
                Some(field) => {
                    self.set_home(
                        place.body,
                        motion.now.inverse().pose(field),
                        motion,
                        place.point,
                    );
                }
                None => self.state.home = None,
            },
        }
    }

    /// Goes with its `home` through the air, and returns how far that takes it. A ballistic flight
    /// does not turn with it.
    pub(super) fn fly_with(&mut self, home: Home, motion: Motion) -> Vec3 {
        let (state, dt) = (&mut *self.state, self.context.dt);
        let mut relative = state.carried - home.velocity;
        let mut travel = motion.now.position - motion.before.position;
        if !state.is_ballistic {
            let turn = motion.turn();
            relative = rotation::rotate(turn, relative - home.swing);
            state.pull = rotation::rotate(turn, state.pull);
            state.turn_with(motion);
            travel = motion.carry(state.center) - state.center;
        }
        travel += relative * dt;
        self.set_home(home.body, home.field, motion, self.state.position() + travel);
        if let Some(Home { velocity, swing, .. }) = self.state.home {
            let swing = if self.state.is_ballistic { Vec3::ZERO } else { swing };
            self.state.carried = relative + velocity + swing;
        }
        travel
    }

    fn set_home(&mut self, body: BodyId, field: Pose, motion: Motion, feet: Vec3) {
        let velocity = (motion.now.position - motion.before.position) / self.context.dt;
        let swing = motion.velocity_at(feet, self.context.dt) - velocity;
        self.state.home = Some(Home { body, field, velocity, swing });
    }

    fn field_pose(&self) -> Option<Pose> {
        self.context.gravity.field_pose(self.state.field?)
    }
}
