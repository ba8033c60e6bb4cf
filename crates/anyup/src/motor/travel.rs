//! The moves that a mode asks of the motor.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::posture::UpChange;
use super::{Hold, Motor, Stride};
use crate::frame::direction::flatten;
use crate::frame::ease;

impl Motor<'_> {
    /// Catches up with the world: it is carried and pushed by bodies, and rolls toward its up.
    /// Call it once a tick, after bodies have moved. A walker's step does so in every mode.
    #[inline]
    pub fn begin_tick(&mut self) {
        if self.context.advances() {
            self.check_ids_once_loaded();
            self.ride();
            self.climb_out_of_solids();
            self.roll_over();
        }
    }

    /// Ends the tick's layered pushes, and eases the pose that is drawn. A walker's step does so
    /// in every mode.
    #[inline]
    pub fn end_tick(&mut self) {
        self.ease_stairs();
        self.events.crushed |= self.state.squash < 1.0;
        self.state.is_ballistic &= !self.state.is_grounded();
        self.state.clear_pushes();
        // Adding zero makes a negative zero positive, so that a tick at rest repeats bit for bit.
        self.state.own_velocity += 0.0;
        self.state.platform_velocity += 0.0;
        self.state.is_between_ticks = true;
    }

    /// Cuts the tick into strides so short that it can follow a sharp edge round, and yields the
    /// seconds of each. `speed` is the most that the mode may steer it to, in m/s.
    #[inline]
    pub fn strides(&self, speed: f32) -> impl ExactSizeIterator<Item = f32> + use<> {
        /// The longest stride, as a share of the radius.
        const LONGEST: f32 = 0.55;
        /// Beyond this many, strides grow longer. They are swept, so they still hit everything.
        const MOST: u8 = 64;
        let speed = self.state.own_velocity.length().max(speed) + self.state.drift.length();
        let strides = (speed * self.context.dt / (LONGEST * self.state.radius)) as u8;
        let strides = if self.context.advances() { strides.min(MOST - 1) + 1 } else { 0 };
        std::iter::repeat_n(self.context.dt / f32::from(strides), strides.into())
    }

    /// [`advance`](Self::advance)s through the whole tick.
    pub fn travel(&mut self, stride: Stride) {
        self.strides(stride.drift.length()).for_each(|seconds| self.advance(stride, seconds));
    }

    /// Moves at its velocity for one stride of `seconds`. On the ground it runs: up steps, round
    /// walls and down onto the ground again. In the air it falls, and may land. It ends any hold.
    #[inline]
    pub fn advance(&mut self, stride: Stride, seconds: f32) {
        if !self.can_move_for(seconds) {
            return;
        }
        self.state.hold = None;
        let drift = self.along_ring(stride.drift + self.state.drift);
        let acceleration = self.along_ring(self.state.acceleration);
        if acceleration != Vec3::ZERO && acceleration.dot(self.up()) > self.gravity().length() {
            self.leave_ground();
        }
        match self.state.ground {
            Some(ground) => {
                self.run(
                    ground,
                    (self.state.own_velocity + flatten(drift, self.up())) * seconds,
                    seconds,
                );
                self.state.own_velocity += flatten(acceleration, self.up()) * seconds;
            }
            None => self.fly(Stride { drift, ..stride }, seconds),
        }
    }

    /// Moves at its velocity for `seconds` with no weight, and stays upright. It never lands.
    pub fn float(&mut self, seconds: f32) {
        if self.can_move_for(seconds) {
            self.leave_ground();
            self.state.own_velocity += self.state.acceleration * seconds;
            self.slide((self.state.own_velocity + self.state.drift) * seconds);
            self.stand_up();
        }
    }

    /// Leaves the ground and moves by `travel`, sliding along what it meets. It loses the velocity
    /// that leads into that. Returns how far it went. Layered pushes do not act on it.
    pub fn slide(&mut self, travel: Vec3) -> Vec3 {
        if self.state.is_jammed || !travel.length().is_finite() {
            return Vec3::ZERO;
        }
        self.leave_ground();
        self.slid_from = self.state.center;
        let slide = self.room.slide(self.hull(), self.along_ring(travel));
        self.state.move_by(slide.travel);
        self.state.own_velocity = slide.met.slide(self.state.own_velocity);
        slide.travel
    }

    /// Lands on ground that is within `reach` metres below its feet, and says whether there was any.
    pub fn snap(&mut self, reach: f32) -> bool {
        let before = self.checkpoint();
        if self.state.is_grounded() || self.state.is_jammed || !self.snap_down(reach.max(0.0)) {
            return self.state.is_grounded();
        }
        self.resolve_overlaps();
        match self.find_ground() {
            Some(ground) => self.land(ground, self.state.own_velocity, self.context.dt),
            None => self.rewind(before),
        }
        self.state.is_grounded()
    }

    /// Stands against the gravity where it is, after a [`slide`](Self::slide).
    pub fn stand_up(&mut self) {
        if !self.state.is_jammed {
            self.stand_in_gravity(self.slid_from, self.context.dt);
            self.resolve_overlaps();
        }
    }

    /// Makes `up` its up, and the body rolls after it. That lasts until it next stands up in
    /// gravity, as [`advance`](Self::advance) and [`float`](Self::float) do, and as a zero `up` does.
    pub fn stand_along(&mut self, up: Vec3) {
        let Some(up) = up.try_normalize() else { return self.stand_up() };
        if !self.state.is_jammed {
            self.leave_ground();
            self.align_up(up, UpChange::Sudden);
            self.resolve_overlaps();
        }
    }

    /// Leaves the ground and holds on to a body, which carries it from now on. Its own velocity
    /// becomes relative to that body.
    pub fn take_hold(&mut self, hold: Hold) {
        self.leave_ground();
        if self.state.hold.replace(hold).is_none_or(|last| last.body != hold.body) {
            let carried = self.surface_velocity(hold);
            self.state.own_velocity +=
                std::mem::replace(&mut self.state.platform_velocity, carried) - carried;
        }
        self.state.is_ballistic = false;
    }

    /// Goes down, or stands up if there is room.
    #[inline]
    pub fn crouch(&mut self, down: bool) {
        if down || !self.state.is_crouching {
            self.state.is_crouching = down;
        } else if self.state.squash == 1.0 {
            let low = self.hull();
            self.state.is_crouching = false;
            let rise = self.hull().end - low.end;
            let spare = rise.normalize_or_zero() * self.room.tolerance();
            self.state.is_crouching = self.room.sweep(low, rise - spare).is_some();
        }
    }

    /// Turns the body toward `yaw` radians to the left of the course, for one tick. The angle that
    /// is left shrinks by `exp(-rate * t)`.
    #[inline]
    pub fn turn(&mut self, yaw: f32, rate: f32) {
        /// Half a turn goes to the left, and does not leave the choice to rounding.
        const BIAS: f32 = 1e-4;
        /// Nearer than this, in radians, it has arrived.
        const ARRIVED: f32 = 1e-6;
        if yaw != self.state.yaw {
            let wrapped = |angle: f32| angle - TAU * libm::floorf((angle + PI - BIAS) / TAU);
            let left = wrapped(yaw - self.state.yaw) * (1.0 - ease(rate, self.context.dt));
            self.state.yaw = if left.abs() < ARRIVED { yaw } else { yaw - left };
        }
    }

    /// Whether time passes, and it has room to move. Without room it loses its velocity.
    #[inline]
    fn can_move_for(&mut self, seconds: f32) -> bool {
        if self.state.is_jammed {
            self.state.own_velocity = Vec3::ZERO;
        }
        !self.state.is_jammed && seconds > 0.0 && seconds <= f32::MAX
    }
}
