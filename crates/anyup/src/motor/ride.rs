//! Being carried: by the ground, by a hold, by another mover, or by the planet below.

use glam::Vec3;

use super::run::MOST_CENTER_GAIN;
use super::{Hold, Motor, MotorState};
use crate::frame::{Motion, rotation};

impl Motor<'_> {
    /// Catches up with the bodies, which have already moved for this tick.
    #[inline]
    pub(super) fn ride(&mut self) {
        let reference = self.reference_motion();
        self.move_perch();
        let ground = self.state.ground.map(|it| Hold::new(it.body, it.point, it.normal));
        let place = ground.or(self.state.hold);
        let travel = match (place, self.state.reference.zip(reference)) {
            (Some(place), _) => self.ride_body(place, reference),
            (None, Some((reference, motion))) => self.fly_with_reference(reference, motion),
            (None, None) => self.state.platform_velocity * self.context.dt,
        };
        let went = self.move_among_bodies(travel, place.map(|place| place.body));
        if went != travel {
            self.shove = (went - travel) / self.context.dt;
            self.state.platform_velocity += self.shove;
        }
    }

    /// Turns with the body of `place`, and returns how far that takes its centre.
    ///
    /// It goes by the change in the body's pose. A step along the body's velocity would drift
    /// outward on a turntable.
    #[inline]
    fn ride_body(&mut self, place: Hold, reference: Option<Motion>) -> Vec3 {
        let dt = self.context.dt;
        let Some(motion) = self.context.surface.motion(place.body) else {
            let Some(perch) = self.state.perch.filter(|perch| perch.body == place.body) else {
                return Vec3::ZERO;
            };
            self.state.platform_velocity = perch.velocity;
            self.state.set_place(place.point + perch.velocity * dt);
            return perch.velocity * dt;
        };
        let belt = self.belt(place, motion);
        if motion.is_still() && belt == Vec3::ZERO && self.state.reference.is_none() {
            self.state.platform_velocity = Vec3::ZERO;
            return Vec3::ZERO;
        }
        let point = motion.carry(place.point) + belt * dt;
        self.state.turn_with(motion);
        self.state.set_place(point);
        self.state.platform_velocity = motion.velocity_at(point, dt) + belt;
        self.update_reference(reference, Hold { point, ..place }, motion);
        let center = motion.carry(self.state.center);
        center - self.state.center + self.center_travel(center, belt * dt)
    }

    /// The move of a `center` that takes its feet `travel` along a belt. Over a planet the centre
    /// has further to go, by as much as the body swings.
    #[inline]
    fn center_travel(&self, center: Vec3, travel: Vec3) -> Vec3 {
        if travel == Vec3::ZERO || !self.state.is_grounded() || self.clings() {
            return travel;
        }
        let up_at = |point: Vec3| self.context.gravity.pull(point, self.state.field).up();
        let turn = up_at(center + travel).zip(up_at(center)).map(|(ahead, here)| ahead - here);
        let swing = turn.unwrap_or_default() * self.state.radius;
        travel + swing.clamp_length_max(MOST_CENTER_GAIN * travel.length())
    }

    /// Moves the mover under its feet on as it was going; the crowd corrects that after the step.
    /// It forgets a perch that the crowd did not confirm in the last tick.
    #[inline]
    fn move_perch(&mut self) {
        if let Some(perch) = self.state.perch {
            self.state.perch = perch.predicted(self.context.dt);
            self.room.set_extra_piece(self.state.perch.map(|perch| perch.piece()));
        }
    }
}

impl MotorState {
    /// Turns as a body with this `motion` did.
    #[inline]
    pub(super) fn turn_with(&mut self, motion: Motion) {
        if motion.before.rotation == motion.now.rotation {
            return;
        }
        let turn = motion.turn();
        self.course = self.course.rotated(turn);
        let ground = self.ground.iter_mut().flat_map(|it| [&mut it.normal, &mut it.plane]);
        let hold = self.hold.iter_mut().map(|hold| &mut hold.normal);
        for vector in ground.chain(hold).chain([&mut self.own_velocity]) {
            *vector = rotation::rotate(turn, *vector);
        }
    }

    /// Moves the point that it stands on or holds.
    #[inline]
    fn set_place(&mut self, point: Vec3) {
        self.ground.iter_mut().for_each(|ground| ground.point = point);
        self.hold.iter_mut().for_each(|hold| hold.point = point);
    }
}
