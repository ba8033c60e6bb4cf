//! Standing up: at once while gravity turns smoothly, and by a roll when it jumps.

use glam::Vec3;

use super::Up;
use super::tick::Tick;
use crate::frame::direction::carry;
use crate::frame::{Frame, rotation};
use crate::geometry::Capsule;
use crate::gravity::Pull;

/// How a change of up comes about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change {
    /// The body follows at once.
    Smooth,
    /// The body rolls after it.
    Sudden,
}

impl Tick<'_> {
    /// Whether it stands along the ground's normal.
    #[inline]
    pub(super) fn clings(&self) -> bool {
        self.config.up == Up::Surface
    }

    #[inline]
    fn pull_at(&self, point: Vec3) -> Pull {
        let pull = self.context.gravity.pull(point, self.walker.field);
        if pull.acceleration.is_finite() { pull } else { Pull::default() }
    }

    /// Takes note of gravity where it is, and returns the up of that.
    #[inline]
    pub(super) fn feel_gravity(&mut self) -> Option<Vec3> {
        let pull = self.pull_at(self.walker.center);
        self.events.changed_field |= pull.field != self.walker.field;
        (self.walker.pull, self.walker.field) = (pull.acceleration, pull.field);
        pull.up()
    }

    /// Stands against gravity, after a move from `from` that took `dt` seconds.
    #[inline]
    pub(super) fn stand_in_gravity(&mut self, from: Vec3, dt: f32) {
        let field = self.walker.field;
        let Some(up) = self.feel_gravity() else { return };
        let most = self.roll_in(dt);
        let is_smooth = up.distance_squared(self.walker.up()) <= most * most
            || (field == self.walker.field && self.turns_smoothly(from, up, most));
        self.stand(up, if is_smooth { Change::Smooth } else { Change::Sudden });
    }

    /// Whether gravity came round to `up` by turns of at most `most` radians. Halving the way from
    /// `from` shrinks a smooth turn, however sharp, but never a jump.
    fn turns_smoothly(&self, from: Vec3, up: Vec3, most: f32) -> bool {
        const HALVINGS: usize = 8;
        let mut places = [from, self.walker.center];
        let mut ups = [self.walker.up(), up];
        (0..HALVINGS).any(|_| {
            let middle = places[0].midpoint(places[1]);
            let up = self.pull_at(middle).up().unwrap_or(ups[0]);
            let calmer = usize::from(up.distance_squared(ups[1]) < up.distance_squared(ups[0]));
            (places[calmer], ups[calmer]) = (middle, up);
            ups[0].distance(ups[1]) <= most
        })
    }

    /// The up that it would move by after `travel`, if that comes smoothly.
    #[inline]
    pub(super) fn up_ahead(&mut self, travel: Vec3) -> Option<Vec3> {
        /// The cosine of 45°. Within one stride no smooth field turns by more.
        const SMOOTH: f32 = 0.707;
        let up = if self.clings() && self.walker.is_grounded() {
            self.room.touch(self.hull().moved(travel), 0.5 * travel.length());
            self.most_level_contact()?.posture()
        } else {
            let pull = self.pull_at(self.walker.center + travel);
            pull.up().filter(|_| pull.field == self.walker.field)?
        };
        (up.dot(self.walker.up()) > SMOOTH).then(|| self.room.in_ring(up))
    }

    /// Makes the unit `up` its up. The heading goes along, and on the ground so does the velocity.
    #[inline]
    pub(super) fn stand(&mut self, up: Vec3, change: Change) {
        let (before, course) = (self.up(), self.walker.course);
        let stood = match self.ring {
            Some(normal) => Frame::new(up, -normal),
            None => course.flipped_or_stood_up(up, self.walker.yaw),
        };
        if change == Change::Sudden {
            let body = self.walker.rolled_course().rotation();
            let lag = rotation::compose(stood.rotation().conjugate(), body);
            self.walker.roll = rotation::to_scaled_axis(lag);
        }
        self.walker.course = stood;
        if self.walker.is_grounded() {
            let (own, up) = (self.walker.own, self.up());
            let turned = carry(own, before, up);
            self.walker.own = turned - up * turned.dot(up);
        }
        self.keep_to_ring();
    }

    /// Brings its feet back into the ring's plane.
    #[inline]
    fn keep_to_ring(&mut self) {
        let Some(normal) = self.ring else { return };
        let mut back =
            (self.walker.anchor - self.walker.position()).project_onto_normalized(normal);
        if back.length() > self.room.give() {
            // A slope across the ring must not hold it back: it is lifted out of that afterward.
            let core = Capsule::sphere(self.walker.center, 0.5 * self.walker.radius);
            back *= self.room.sweep(core, back).map_or(1.0, |block| block.share);
        }
        self.walker.center += back;
        self.walker.own = self.walker.own.reject_from_normalized(normal);
        self.walker.carried = self.walker.carried.reject_from_normalized(normal);
    }

    /// Rolls the body on toward its up.
    #[inline]
    pub(super) fn roll_over(&mut self) {
        self.walker.roll = self.walker.roll.move_towards(Vec3::ZERO, self.roll_in(self.context.dt));
    }

    /// How far the body may roll in `dt` seconds, in radians.
    #[inline]
    pub(super) fn roll_in(&self, dt: f32) -> f32 {
        self.config.roll_speed.to_radians() * dt
    }
}
