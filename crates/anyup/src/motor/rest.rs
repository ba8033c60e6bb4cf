//! Skipping the ticks of one that stands still on still ground.
//!
//! A tick that changed nothing would change nothing again, as long as the settings, the gravity and
//! the bodies nearby are the same. So skipping it gives the same bits.

use super::hint::Hint;
use super::{MotorConfig, MotorState};
use crate::Context;
use crate::geometry::Aabb;
use crate::gravity::Pull;
use crate::surface::Stamp;

impl MotorState {
    /// Notes that the last tick changed nothing. Any move or push ends the rest.
    pub(crate) fn rest(&mut self, config: &MotorConfig, context: &Context) {
        self.rest = Hint(
            self.surroundings(config, context)
                .filter(|_| self.is_grounded() && self.perch.is_none() && self.scramble == 0.0),
        );
    }

    /// Whether it stands still, and its settings, its gravity and the bodies near it are as they
    /// were in a tick that changed nothing. A walker with no input then skips its step.
    #[inline]
    pub fn is_at_rest(&self, config: &MotorConfig, context: &Context) -> bool {
        self.rest.0.is_some()
            && self.rest.0 == self.surroundings(config, context)
            && context.gravity.pull(self.center, self.field) == Pull::new(self.pull, self.field)
    }

    /// Whether it has been left alone since a [`rest`](Self::rest).
    #[inline]
    pub(crate) fn has_rested(&self) -> bool {
        self.rest.0.is_some()
    }

    #[inline]
    pub(super) fn wake(&mut self) {
        self.rest = Hint(None);
    }

    /// A stamp of the settings, and of every body that a tick can touch or probe.
    #[inline]
    fn surroundings(&self, config: &MotorConfig, context: &Context) -> Option<Stamp> {
        let MotorConfig {
            radius,
            height,
            crouch_height,
            step_height,
            max_slope,
            snap_distance,
            roll_speed,
            up,
            ring,
            layers,
        } = *config;
        let reach = height + step_height.max(snap_distance);
        let bodies = context.surface.stamp(Aabb::around(self.center, reach), layers)?;
        let lengths =
            [radius, height, crouch_height, step_height, max_slope, snap_distance, roll_speed];
        let stamp = bodies.with_numbers(lengths).with(up as u64);
        Some(stamp.with_numbers(ring.unwrap_or_default().to_array()))
    }
}
