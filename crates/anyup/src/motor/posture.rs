//! Standing up: at once while gravity turns smoothly, and by a roll when it jumps.

use glam::Vec3;

use super::{Motor, Up};
use crate::frame::direction::carry;
use crate::frame::{Frame, rotation};
use crate::geometry::Capsule;
use crate::gravity::Pull;

/// How a change of up comes about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum UpChange {
    /// The body follows at once.
    Smooth,
    /// The body rolls after it.
    Sudden,
}

impl Motor<'_> {
    /// Whether it stands along the ground's normal.
    #[inline]
    pub(super) fn clings(&self) -> bool {
        self.config.up == Up::Surface || self.scrambles()
    }

    #[inline(always)]
    fn pull_at(&self, point: Vec3) -> Pull {
        let pull = self.context.gravity.pull(point, self.state.field);
        match self.ring {
            _ if !pull.acceleration.element_sum().is_finite() => Pull::default(),
            Some(normal) => self.pull_in_ring(point, pull, normal),
            None => pull,
        }
    }

    /// Stores the gravity at its centre, and returns the up that this gives.
    #[inline]
    pub(super) fn sample_gravity(&mut self) -> Option<Vec3> {
        let pull = self.pull_at(self.state.center);
        self.events.changed_field |= pull.field != self.state.field;
        (self.state.pull, self.state.field) = (pull.acceleration, pull.field);
        self.update_one_way_filter();
        pull.up().map(|up| self.config.upright(up))
    }

    /// Stands against gravity, after a move from `from` that took `dt` seconds.
    #[inline]
    pub(super) fn stand_in_gravity(&mut self, from: Vec3, dt: f32) {
        let field = self.state.field;
        self.state.scramble = 0.0;
        let Some(up) = self.sample_gravity() else { return };
        let most = self.max_roll_in(dt);
        let is_smooth = up.distance_squared(self.state.up()) <= most * most
            || (field == self.state.field && self.turns_smoothly(from, up, most));
        self.align_up(up, if is_smooth { UpChange::Smooth } else { UpChange::Sudden });
    }

    /// Whether gravity came round to `up` by turns of at most `most` radians. Halving the way from
    /// `from` shrinks a smooth turn, however sharp, but never a jump.
    fn turns_smoothly(&self, from: Vec3, up: Vec3, most: f32) -> bool {
        const HALVINGS: usize = 8;
        let mut places = [from, self.state.center];
        let mut ups = [self.state.up(), up];
        (0..HALVINGS).any(|_| {
            let middle = places[0].midpoint(places[1]);
            let up = self.pull_at(middle).up().map_or(ups[0], |up| self.config.upright(up));
            let calmer = usize::from(up.distance_squared(ups[1]) < up.distance_squared(ups[0]));
            (places[calmer], ups[calmer]) = (middle, up);
            ups[0].distance(ups[1]) <= most
        })
    }

    /// The up that it would move by after `travel`, if that comes smoothly.
    #[inline(always)]
    pub(super) fn up_ahead(&mut self, travel: Vec3) -> Option<Vec3> {
        /// The cosine of 45°. Within one stride no smooth field turns by more.
        const SMOOTH: f32 = 0.707;
        let up = if self.clings() && self.state.is_grounded() {
            self.room.touch(self.hull().moved(travel), 0.5 * travel.length());
            self.most_level_contact()?.posture()
        } else {
            let pull = self.pull_at(self.state.center + travel);
            pull.up().filter(|_| pull.field == self.state.field)?
        };
        (up.dot(self.state.up()) > SMOOTH).then(|| self.room.in_ring(up))
    }

    /// Makes the unit `up` its up. The heading goes along, and so does the velocity of one that
    /// stands or holds on.
    #[inline]
    pub(super) fn align_up(&mut self, up: Vec3, change: UpChange) {
        let (before, course) = (self.up(), self.state.course);
        let stood = match self.ring {
            Some(normal) => Frame::new(up, -normal),
            None => course.flipped_or_stood_up(up, self.state.yaw),
        };
        if change == UpChange::Sudden {
            let lag = |body: Frame| {
                rotation::to_scaled_axis(rotation::compose(
                    stood.rotation().conjugate(),
                    body.rotation(),
                ))
            };
            self.state.camera_roll = lag(self.state.camera_course());
            self.state.body_roll = lag(self.state.body_course());
        }
        self.state.course = stood;
        if self.state.is_grounded() {
            let (own, up) = (self.state.own_velocity, self.up());
            let turned = carry(own, before, up);
            self.state.own_velocity = turned - up * turned.dot(up);
        } else if self.state.hold.is_some() {
            self.state.own_velocity = carry(self.state.own_velocity, before, self.up());
        }
        self.keep_to_ring();
    }

    /// Rolls the body on toward its up.
    #[inline]
    pub(super) fn roll_over(&mut self) {
        if self.state.camera_roll != Vec3::ZERO {
            let most = self.max_roll_in(self.context.dt);
            self.state.camera_roll = self.state.camera_roll.move_towards(Vec3::ZERO, most);
        }
        if self.state.body_roll != Vec3::ZERO {
            let angle = self.state.body_roll.length();
            let left = (angle - self.max_roll_in(self.context.dt)).min(self.deferrable_roll(angle));
            self.state.body_roll = self.state.body_roll.normalize_or_zero() * left.max(0.0);
        }
    }

    /// How much of a roll by `angle` may be left after this tick, for it to come down on its feet.
    fn deferrable_roll(&self, angle: f32) -> f32 {
        /// It looks for the ground no further ahead than this, in seconds.
        const FORESIGHT: f32 = 2.0;
        /// The share of the time to its landing that it counts on having.
        const SURE: f32 = 0.98;
        let (state, up, dt) = (&*self.state, self.up(), self.context.dt);
        if state.is_grounded() || state.hold.is_some() {
            return angle;
        }
        let hull = self.hull();
        let length = hull.start.distance(hull.end);
        let seconds = (angle / self.max_roll_in(1.0) + dt).min(FORESIGHT);
        let flight =
            (state.own_velocity + self.gravity() * (0.5 * seconds)) * seconds - up * length;
        let feet = Capsule::sphere(hull.start, hull.radius);
        let ground = self.context.surface.sweep(feet, flight, self.config.layers);
        let Some(ground) = ground.filter(|hit| self.is_walkable(hit.normal)) else { return angle };
        let drop = (-flight.normalize_or_zero().dot(up) * ground.distance).max(0.0);
        let (speed, gravity) = (-state.own_velocity.dot(up), self.gravity().length());
        let arrival = (speed * speed + 2.0 * gravity * drop).sqrt();
        let ticks = libm::ceilf(SURE * 2.0 * drop / ((speed + arrival) * dt));
        // A head that still hangs below the feet must not meet the ground first.
        let clearance = (drop - (speed + gravity * dt) * dt).max(0.0);
        let head_clears = if clearance < length { libm::acosf(-clearance / length) } else { angle };
        (angle * (1.0 - 1.0 / ticks.max(1.0))).min(head_clears)
    }

    /// How far the body may roll in `dt` seconds, in radians.
    #[inline]
    pub(super) fn max_roll_in(&self, dt: f32) -> f32 {
        self.config.roll_speed.to_radians() * dt
    }
}
