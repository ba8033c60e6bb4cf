//! Moving along a deck, in strides that are as long as its curve allows.

use glam::Vec3;

use super::crease::Plane;
use super::stride::StrideOutcome;
use super::{Racer, Tick};
use crate::surface::BodyId;

/// How fast a racer that is off its hover height comes back to it, per second.
pub(super) const SETTLE_RATE: f32 = 20.0;

/// A racer's hold on a deck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Footing {
    pub(super) body: BodyId,
    /// The normal of the face under it.
    pub(super) face: Vec3,
    /// The height of its centre over that face.
    pub(super) clearance: f32,
    /// How far above its hover height it still is, after a landing or a step.
    pub(super) excess: f32,
    /// How fast that grows, in m/s.
    pub(super) rise: f32,
    /// The stiffness, per second, of the damped spring that brings it back.
    pub(super) settle_rate: f32,
    /// The velocity of the deck.
    pub(super) carried: Vec3,
}

impl Footing {
    /// The part of a racer's velocity that is not its own travel along the deck.
    pub(super) fn drift(self, up: Vec3) -> Vec3 {
        self.carried + up * self.rise
    }

    /// Notes that the racer is `height` metres higher than it should be, and starts to ease that away.
    pub(super) fn ease_away(&mut self, height: f32) {
        (self.excess, self.settle_rate) = (self.excess + height, SETTLE_RATE);
        self.rise = -SETTLE_RATE * self.excess;
    }

    /// Notes that something has pushed the racer `height` metres further from its deck.
    pub(super) fn lift(&mut self, height: f32) {
        self.clearance += height;
        self.ease_away(height);
    }
}

impl Racer {
    /// The face under it.
    #[inline]
    pub(super) fn plane_of(&self, footing: &Footing) -> Plane {
        Plane { point: self.position - self.frame.up() * footing.clearance, normal: footing.face }
    }

    /// Rides for `seconds`, or until the deck ends. Returns the seconds that are left.
    pub(super) fn ride(&mut self, mut footing: Footing, seconds: f32, tick: &mut Tick) -> f32 {
        /// The longest stride, in the ship's sizes.
        const LONGEST_STRIDE: f32 = 8.0;
        /// Bounds the work in one tick. A loop of 5 m at 833 m/s and 30 Hz takes about fifty.
        const MOST_STRIDES: usize = 1024;
        /// After this many strides in a row that get nowhere, it is held fast.
        const MOST_STALLS: u8 = 8;
        /// A remainder of less than this share of the time is not worth a stride.
        const NEGLIGIBLE: f32 = 5e-4;
        let longest = LONGEST_STRIDE * tick.config.size();
        let (mut left, mut limit, mut stalls) = (seconds, longest, 0);
        tick.arches.note(footing.face, self.arch);
        let is_held_off = !self.settle(&mut footing, seconds, tick);
        let (origin, first_speed) = (self.position, self.speed());
        for _ in 0..MOST_STRIDES {
            let (speed, start) = (self.speed(), self.position);
            let length = (speed * left).min(limit);
            let time =
                |distance: f32| if speed > 0.0 { (distance / speed).min(left) } else { left };
            match self.stride(&mut footing, length, tick) {
                StrideOutcome::TooLong => limit = 0.5 * length,
                StrideOutcome::OffTheEdge(distance) => {
                    self.footing = Some(footing);
                    self.take_off();
                    tick.events.left_ground = true;
                    return left - time(distance);
                }
                StrideOutcome::Taken(distance) => {
                    self.apply_terrain(&footing, start, time(distance), tick);
                    left -= time(distance);
                    limit = (1.25 * limit).min(longest);
                    stalls = if distance < NEGLIGIBLE * length { stalls + 1 } else { 0 };
                    if left <= NEGLIGIBLE * seconds || stalls == MOST_STALLS {
                        break;
                    }
                }
            }
        }
        let left = left.max(seconds * self.share_undone(origin, first_speed, seconds, tick));
        if left > NEGLIGIBLE * seconds {
            self.drop_blocked_velocity(left / seconds, tick);
        }
        if is_held_off {
            footing.rise = 0.0;
        }
        self.footing = Some(footing);
        0.0
    }

    /// The share of a ride from `origin` that its strides undid, if that is most of it. Between two
    /// decks that each hand it back to the other, every stride succeeds, and yet it gets nowhere.
    #[inline]
    fn share_undone(&self, origin: Vec3, first_speed: f32, seconds: f32, tick: &Tick) -> f32 {
        /// A move of less than this share of its distance from the world's origin may be rounded away.
        const ROUNDING: f32 = 16.0 * f32::EPSILON;
        // Speed that a pad gave it on the way has not moved it yet.
        let way = self.velocity.clamp_length_max(first_speed) * seconds;
        let moved = self.position - origin;
        if 4.0 * moved.length_squared() >= way.length_squared() {
            return 0.0;
        }
        // It may also be back near its start for a good reason: after a tight loop, or a bounce.
        let is_straight = (ROUNDING * origin.length()..tick.config.size()).contains(&way.length())
            && tick.events.pushed.is_none();
        if is_straight { 1.0 - moved.length() / way.length() } else { 0.0 }
    }

    /// Scales its velocity down by the share of the tick in which it could not move, so that a
    /// blocked ship reports no speed.
    pub(super) fn drop_blocked_velocity(&mut self, unspent: f32, tick: &Tick) {
        self.velocity = self.velocity.lerp(tick.glances.wall, unspent);
    }

    /// Eases toward its hover height, and says whether nothing was in the way.
    fn settle(&mut self, footing: &mut Footing, seconds: f32, tick: &mut Tick) -> bool {
        /// Less than this, in metres, is closed at once.
        const SETTLED: f32 = 1e-4;
        /// A face within this share of its core is in the way. A touch lifts it off by less.
        const ROOM: f32 = 0.15;
        if footing.excess == 0.0 {
            return true;
        }
        let Footing { excess, rise, settle_rate, .. } = *footing;
        let (lag, left) = (rise + settle_rate * excess, libm::expf(-settle_rate * seconds));
        let kept = (excess + lag * seconds) * left;
        let mut kept = if kept.abs() < SETTLED { 0.0 } else { kept };
        footing.rise = if kept == 0.0 { 0.0 } else { lag * left - settle_rate * kept };
        let (start, up) = (self.position, self.frame.up());
        let (change, room) = (kept - excess, ROOM * tick.config.core());
        let is_free = self.is_clear(up * (change + room.copysign(change)), tick);
        if is_free {
            self.position += up * change;
        } else {
            self.slide_core(up * change, tick);
            (kept, footing.rise) = (excess + (self.position - start).dot(up), 0.0);
        }
        footing.clearance += kept - excess;
        footing.excess = kept;
        is_free
    }
}
