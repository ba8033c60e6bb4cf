//! Moving or turning a capsule at once, with no sweep.

use glam::Vec3;

use super::{MotorConfig, MotorState};
use crate::frame::Frame;
use crate::frame::direction::flatten;
use crate::surface::Trail;

impl MotorState {
    /// Moves it by `offset` and changes nothing else, for a world that was moved or scaled under
    /// it. The move is not swept.
    pub fn shift(&mut self, offset: Vec3) {
        if (self.center + offset).length_squared().is_finite() {
            self.wake();
            self.center += offset;
            self.last_center += offset;
            self.anchor += offset;
            self.ground.iter_mut().for_each(|ground| ground.point += offset);
            self.hold.iter_mut().for_each(|hold| hold.point += offset);
            self.overruns =
                self.overruns.filter_map(|it| Some(Trail { point: it.point + offset, ..it }));
            self.perch.iter_mut().for_each(|perch| perch.capsule = perch.capsule.moved(offset));
        }
    }

    /// Turns it toward `direction` at once, with the velocity that it has. Outside a ring, that
    /// becomes its [`course`](Self::course) too.
    pub fn face(&mut self, direction: Vec3, config: &MotorConfig) {
        let Some(direction) = flatten(direction, self.up()).try_normalize() else { return };
        if config.ring_normal().is_none() {
            self.course = Frame::new(self.up(), direction);
        }
        self.yaw = self.course.angle_to(direction);
        self.wake();
    }
}
