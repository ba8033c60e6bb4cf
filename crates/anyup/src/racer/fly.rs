//! Falling, pitching and steering in the air.

use glam::Vec3;

use super::guard::{SweepHit, first_touch_by};
use super::{Racer, RacerConfig, Tick};
use crate::frame::Frame;
use crate::frame::direction::{flatten, turn};
use crate::frame::rotation::from_scaled_axis;
use crate::geometry::{Aabb, Capsule};
use crate::gravity::Pull;

/// It starts to level out after this many seconds, so that a short gap in a loop does not roll it.
pub(crate) const LEVELS_AFTER: f32 = 0.4;
/// Its nose can be pitched up to this sine (45°) from level.
const STEEPEST: f32 = 0.707;
/// Walls that it may glance off in one tick.
const MOST_GLANCES: usize = 8;

/// A racer's time in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Flight {
    pub(super) seconds: f32,
    /// Its up as it left the deck.
    pub(super) up: Vec3,
}

impl Flight {
    pub(super) fn leaving(frame: Frame) -> Self {
        Self { seconds: 0.0, up: frame.up() }
    }
}

impl Racer {
    /// Lets go of the deck, with the velocity that it has in the world.
    pub(super) fn take_off(&mut self) {
        if let Some(footing) = self.footing.take() {
            self.velocity += footing.carried;
            (self.flight, self.arch) = (Flight::leaving(self.frame), None);
        }
    }

    /// Steers and thrusts in the air. Nothing acts along `gravity_up`, so that no ship can climb or
    /// hover.
    pub(super) fn drive_in_air(&mut self, yaw: f32, thrust: f32, gravity_up: Option<Vec3>) {
        /// With its up within this cosine (60°) of the vertical, it turns about that. A turn about
        /// its own up would make a roll of its pitch.
        const UPRIGHT: f32 = 0.5;
        let (up, vertical) = (self.frame.up(), gravity_up.unwrap_or(self.flight.up));
        let upright = vertical.dot(up);
        if upright.abs() >= UPRIGHT {
            let turned = |vector| turn(vector, vertical, yaw * upright.signum());
            self.frame = Frame::new(turned(up), turned(self.frame.forward()));
            self.velocity = turned(self.velocity);
        } else {
            self.frame = self.frame.turned(yaw);
            self.velocity = turn(self.velocity, vertical, yaw * upright);
        }
        self.velocity += flatten(self.frame.forward(), gravity_up.unwrap_or(up)) * thrust;
    }

    /// Flies for `seconds`, or until it lands. Returns the seconds that are left.
    pub(super) fn fly(&mut self, pitch: f32, seconds: f32, tick: &mut Tick) -> f32 {
        let config = tick.config;
        let pull = tick.context.gravity.pull(self.position, self.field);
        (self.field, tick.gravity_up) = (pull.field, pull.up());
        self.flight.seconds += seconds;
        self.tilt(config, pitch, pull.up(), seconds);
        // Half of the fall before the move and half after it makes an exact parabola.
        let half = 0.5 * seconds * (1.0 - config.lift * pitch);
        self.fall(config, pull, half);
        let left = self.fly_straight(pull, seconds, tick);
        if !self.is_grounded() {
            self.fall(config, pull, half);
            let walls = &tick.glances;
            self.velocity = walls.wall + walls.met.slide(self.velocity - walls.wall);
        }
        left
    }

    fn tilt(&mut self, config: &RacerConfig, pitch: f32, gravity_up: Option<Vec3>, seconds: f32) {
        if pitch != 0.0 {
            let climb = self.frame.forward().dot(gravity_up.unwrap_or(self.flight.up));
            let room =
                libm::asinf(STEEPEST) - libm::asinf((climb * pitch.signum()).clamp(-1.0, 1.0));
            if room > 0.0 {
                let angle = (config.pitch_speed.to_radians() * pitch.abs() * seconds).min(room);
                let axis = self.frame.right() * pitch.signum();
                self.frame = self.frame.rotated(from_scaled_axis(axis * angle));
            }
        } else if let Some(gravity_up) = gravity_up {
            let seconds = seconds.min(self.flight.seconds - LEVELS_AFTER);
            if seconds > 0.0 {
                self.frame =
                    self.frame.rolled_toward(gravity_up, config.level_speed.to_radians() * seconds);
            }
        }
    }

    fn fall(&mut self, config: &RacerConfig, pull: Pull, seconds: f32) {
        if let Some(gravity_up) = pull.up() {
            let room = (config.terminal_speed + self.velocity.dot(gravity_up)).max(0.0);
            self.velocity -= gravity_up * (pull.acceleration.length() * seconds).min(room);
        }
    }

    /// Moves in a straight line, glancing off walls. Returns the seconds left after a landing.
    fn fly_straight(&mut self, pull: Pull, seconds: f32, tick: &mut Tick) -> f32 {
        let config = tick.config;
        let mut left = seconds;
        for _ in 0..MOST_GLANCES {
            let travel = self.velocity * left;
            let bounds = Aabb::around(self.position, config.radius.max(config.probe()));
            self.gather(bounds.swept(travel), tick);
            let hit = self.sweep_in_air(travel, tick);
            let (share, touch) = hit.map_or((1.0, None), |hit| (hit.share, Some(hit.touch)));
            self.position += travel * share;
            tick.glances.move_on(travel.length() * share);
            left *= 1.0 - share;
            let touched = touch.map(|touch| touch.piece.face_normal(touch.contact));
            let mut looks = [touched, Some(self.frame.up()), tick.gravity_up].into_iter().flatten();
            if let Some(deck) = looks.find_map(|up| self.landing(up, pull, tick)) {
                self.land(deck, tick);
                return left;
            }
            let Some(touch) = touch else { return 0.0 };
            if touch.contact.gap < 0.0 {
                self.slide_core(
                    touch.contact.normal * (-touch.contact.gap).min(config.lip()),
                    tick,
                );
            }
            self.glance(&touch, touch.contact.normal, Vec3::ZERO, tick);
        }
        self.drop_blocked_velocity(left / seconds, tick);
        0.0
    }

    /// What ends a move by `travel`. Only its belly meets what is below it.
    fn sweep_in_air(&self, travel: Vec3, tick: &Tick) -> Option<SweepHit> {
        let (radius, belly) = (tick.config.radius, tick.config.belly());
        let is_below = |normal: Vec3| {
            let ups = [Some(self.frame.up()), tick.gravity_up];
            ups.iter().flatten().any(|up| normal.dot(*up) * radius > belly)
        };
        let ball = Capsule::sphere(self.position, radius);
        first_touch_by(tick.nearby.pieces(), ball, travel, |piece, limit| {
            let sweep = |radius| piece.sweep(Capsule { radius, ..ball }, travel, limit);
            match sweep(radius) {
                Some(impact) if is_below(impact.contact.normal) => sweep(belly),
                impact => impact,
            }
        })
    }
}
