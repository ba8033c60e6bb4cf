//! Catching a ledge, hanging from it, and pulling up onto it.

use glam::Vec3;

use super::Mode;
use super::tick::Tick;
use crate::frame::direction::flatten;
use crate::geometry::Ray;
use crate::motor::Hold;
use crate::surface::Hit;

/// The hands reach this high over the feet, in heights.
pub(crate) const HIGHEST: f32 = 1.25;
/// A falling walker catches no ledge that is lower than this, in heights.
const LOWEST: f32 = 0.5;
/// Rays look for a top at these distances from its axis, in radii.
const HAND_REACHES: [f32; 3] = [1.1, 1.45, 1.8];
/// It gets round a top that juts out over its body by up to this many radii.
const MOST_JUT: f32 = 0.5;
/// A pull-up ends with its axis this far past the edge, in radii.
const PAST_EDGE: f32 = 0.25;
/// The feet pass over the edge with this much to spare, in radii.
const CLEARANCE: f32 = 0.02;
/// It pulls itself up by this many heights a second.
const PULL_RATE: f32 = 2.0;
/// A direction within 60° of another is toward it.
pub(super) const TOWARD: f32 = 0.5;

impl Tick<'_, '_> {
    /// Catches a ledge that it falls past, and says whether it did.
    #[inline]
    pub(super) fn catch_ledge(&mut self) -> bool {
        let state = self.motor.state();
        let is_falling = || !state.is_grounded() && state.own_velocity().dot(state.up()) <= 0.0;
        self.config.ledge_grab
            && is_falling()
            && self.can_take_hold()
            && self.grip_ledge(self.heading(), LOWEST * self.config.height, Mode::Hang)
    }

    pub(super) fn can_take_hold(&self) -> bool {
        self.moves.has_control() && self.moves.grip_wait <= 0.0 && !self.input.crouch
    }

    /// Goes into `mode` if there is a ledge along the level `direction`, at least `lowest` metres
    /// over its feet.
    pub(super) fn grip_ledge(&mut self, direction: Vec3, lowest: f32, mode: Mode) -> bool {
        self.find_ledge(direction, lowest).map(|ledge| self.grip(ledge, mode)).is_some()
    }

    /// Stops dead, holding on to `hold`.
    pub(super) fn grip(&mut self, hold: Hold, mode: Mode) {
        self.motor.take_hold(hold);
        self.motor.set_own_velocity(Vec3::ZERO);
        self.moves.enter(mode);
        self.moves.coyote = 0.0;
    }

    /// The edge of a walkable top that it can reach, and has room to get onto.
    fn find_ledge(&mut self, direction: Vec3, lowest: f32) -> Option<Hold> {
        let motor = &mut *self.motor;
        let (feet, up, radius) = (motor.state().position(), motor.up(), motor.state().radius());
        let highest = HIGHEST * self.config.height;
        let top = HAND_REACHES.into_iter().find_map(|radii| {
            let hand = feet + direction * (radii * radius) + up * highest;
            let top = motor.cast_ray(Ray::new(hand, -up, highest - lowest))?;
            (top.distance > 0.0 && motor.is_walkable(top.face_normal)).then_some(top)
        })?;
        let rise = highest - top.distance;
        let at_the_top = up * (rise - 1.1 * radius).max(0.0);
        let wall = motor.sweep(at_the_top, direction * ((HAND_REACHES[2] - 1.0) * radius))?;
        let away = flatten(wall.normal, up).try_normalize()?;
        let edge = wall.point + up * (top.point - wall.point).dot(up);
        let lift = up * (rise + CLEARANCE * radius);
        // Under a top that juts out, it swings out round that on the way up.
        let jut = ((edge - feet).dot(away) + (1.0 + CLEARANCE) * radius).max(0.0);
        let over = away * ((edge - feet).dot(away) - PAST_EDGE * radius - jut);
        let is_ledge = direction.dot(away) < -TOWARD
            && !motor.is_walkable(wall.normal)
            && jut <= MOST_JUT * radius
            && motor.sweep(away * jut, lift).is_none()
            && motor
                .sweep(away * jut + lift, over)
                .is_none_or(|hit: Hit| motor.is_walkable(hit.normal));
        is_ledge.then(|| Hold::new(top.piece.body, edge, away))
    }

    /// One stride of hanging: still, until the input pulls it up or drops it.
    pub(super) fn hang(&mut self, dt: f32) {
        let Some(ledge) = self.held_ledge() else { return };
        let toward = -self.wish_direction().dot(ledge.normal);
        if toward > TOWARD {
            self.moves.enter(Mode::PullUp);
            return self.pull_up(dt);
        }
        if toward < -TOWARD || self.input.crouch {
            return self.drop_from_ledge();
        }
        let state = self.motor.state();
        let gap = (state.position() - ledge.point).dot(ledge.normal) - state.radius();
        if gap > CLEARANCE * state.radius() {
            self.motor.slide(-ledge.normal * gap.min(PULL_RATE * self.config.height * dt));
        }
        self.motor.set_own_velocity(Vec3::ZERO);
        self.motor.stand_up();
    }

    /// One stride of a pull-up: straight up, and then over the edge.
    pub(super) fn pull_up(&mut self, dt: f32) {
        /// A move that gains less than this share of its length is blocked.
        const STALLED: f32 = 0.1;
        let Some(ledge) = self.held_ledge() else { return };
        let (up, radius) = (self.motor.up(), self.motor.state().radius());
        let from_edge = self.motor.state().position() - ledge.point;
        let below = CLEARANCE * radius - from_edge.dot(up);
        let before = from_edge.dot(ledge.normal) + PAST_EDGE * radius;
        if before < CLEARANCE * radius {
            self.motor.set_own_velocity(Vec3::ZERO);
            self.motor.snap(radius);
            return self.moves.enter(Mode::Walk);
        }
        let way = if below > CLEARANCE * radius { up * below } else { -ledge.normal * before };
        let leg = way.clamp_length_max((PULL_RATE * self.config.height * dt).max(0.0));
        let moved = self.motor.slide(leg);
        self.motor.set_own_velocity(moved / dt);
        self.motor.stand_up();
        if moved.dot(leg) < STALLED * leg.length_squared() {
            self.drop_from_ledge();
        }
    }

    /// The ledge that it holds, which it faces. It drops from one that is gone, tilted or out of reach.
    fn held_ledge(&mut self) -> Option<Hold> {
        let (state, up) = (self.motor.state(), self.motor.up());
        let (surface, radius) = (self.motor.context().surface, state.radius());
        let ledge = state.hold().filter(|ledge| {
            let arm = ledge.point - state.position();
            arm.dot(up) < HIGHEST * self.config.height + radius
                && flatten(arm, up).length() < 2.5 * radius
                && ledge.normal.dot(up).abs() < TOWARD
                && surface.nearest(ledge.point, radius, self.config.layers).is_some()
        });
        match ledge {
            Some(ledge) => self.face(-ledge.normal),
            None => self.drop_from_ledge(),
        }
        ledge
    }

    /// Lets go, and catches nothing until it has fallen past all that its hands can reach.
    fn drop_from_ledge(&mut self) {
        /// In seconds, however weak the gravity.
        const LONGEST_WAIT: f32 = 2.0;
        let fall = (2.0 * HIGHEST * self.config.height / self.gravity_strength()).sqrt();
        self.motor.set_own_velocity(Vec3::ZERO);
        self.let_go(fall.min(LONGEST_WAIT));
    }

    /// Falls, and takes hold of nothing for `seconds`.
    pub(super) fn let_go(&mut self, seconds: f32) {
        self.motor.state_mut().let_go();
        self.moves.enter(Mode::Walk);
        self.moves.grip_wait = seconds;
    }
}
