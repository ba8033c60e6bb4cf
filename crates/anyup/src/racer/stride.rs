//! One stride along a deck: straight ahead, and then along the normal on to the deck.

use glam::Vec3;

use super::crease::GENTLE;
use super::glance::Touch;
use super::ride::Footing;
use super::stride_end::StrideEnd;
use super::walls::{WallHit, has_a_side};
use super::{Racer, Tick};
use crate::frame::direction::{carry, flatten, turn};

/// The shortest stride, in hover heights. What is met within it is an edge, not a curve.
const SHORTEST_STRIDE: f32 = 0.25;

/// How a stride ended.
pub(super) enum StrideOutcome {
    /// It covered this distance along the curve.
    Taken(f32),
    /// The deck changes too much within it.
    TooLong,
    /// It covered this distance, and there is no deck there.
    OffTheEdge(f32),
}

impl Racer {
    /// Moves along the deck by at most `length`.
    pub(super) fn stride(
        &mut self,
        footing: &mut Footing,
        length: f32,
        tick: &mut Tick,
    ) -> StrideOutcome {
        let (config, course) = (tick.config, self.velocity.normalize_or_zero());
        self.gather_below(course * length, footing.clearance + config.hover_height, tick);
        let stop = self.meet_walls(footing, course * length, tick);
        let length = length * stop.as_ref().map_or(1.0, |stop| stop.share);
        let is_shortest = length <= SHORTEST_STRIDE * config.hover_height;

        let end = self.stride_end(footing, course * length, is_shortest, tick).filter(|end| {
            let fall = footing.fall_to(&end.deck, tick);
            match is_shortest {
                true => fall <= config.overhang().max(config.kerb()),
                false => fall.abs() <= config.lip() && end.deck.up.dot(self.up()) >= GENTLE,
            }
        });
        let snap = end.as_ref().map(|end| self.snap_down(end, footing, tick));
        let chord = match (&end, snap) {
            (Some(end), Some(snap)) => end.travel - end.deck.up * snap,
            _ => course * length,
        };
        let start = self.position;
        let blocked = if is_shortest {
            self.slide_core(chord, tick)
        } else if end.is_some() && self.is_clear(chord, tick) {
            self.position += chord;
            None
        } else {
            return StrideOutcome::TooLong;
        };

        let covered = |whole: f32, reached: Vec3| match blocked {
            Some(_) => (reached - start).dot(course).max(0.0).min(whole),
            None => whole,
        };
        let (Some(end), Some(snap)) = (end, snap) else {
            if let Some(WallHit { touch, push, .. }) = stop {
                self.glance_on_deck(&touch, push, footing, tick);
            }
            return StrideOutcome::OffTheEdge(covered(length, self.position));
        };
        let distance = covered(self.stand_on(&end, snap, length, footing, tick), self.position);
        tick.glances.move_on(distance);
        if let Some(touch) = blocked {
            self.absorb_deflection(&touch, self.position - start - chord, footing, tick);
        } else if let Some(stop) = stop
            // Seen from afar, a deck that curves can look like a wall.
            && let Some(WallHit { touch, push, .. }) =
                if is_shortest { Some(stop) } else { self.skirt(footing, tick).still_at(stop) }
        {
            self.glance_on_deck(&touch, push, footing, tick);
        }
        StrideOutcome::Taken(distance)
    }

    /// Gets out of the walls that it is in, and finds the first that it meets along `travel`.
    #[inline]
    fn meet_walls(&mut self, footing: &Footing, travel: Vec3, tick: &mut Tick) -> Option<WallHit> {
        let skirt = self.skirt(footing, tick);
        if !skirt.is_near_walls(travel) {
            return None;
        }
        let (way_out, ahead) = skirt.depenetration(travel);
        if way_out != Vec3::ZERO {
            self.slide_core(way_out, tick);
        }
        ahead.or_else(|| self.skirt(footing, tick).sweep(travel))
    }

    fn glance_on_deck(&mut self, touch: &Touch, push: Vec3, footing: &Footing, tick: &mut Tick) {
        if let Some(push) = flatten(push, self.up()).try_normalize() {
            self.glance(touch, push, footing.carried, tick);
            self.velocity = flatten(self.velocity, self.up());
        }
    }

    /// Makes up for a face that has turned its core aside by `miss`: what lifted it is eased away
    /// like a step, and what is too steep to ride is a wall.
    fn absorb_deflection(
        &mut self,
        touch: &Touch,
        miss: Vec3,
        footing: &mut Footing,
        tick: &mut Tick,
    ) {
        let (up, normal) = (self.up(), touch.contact.normal);
        footing.lift(miss.dot(up));
        if footing.rise * normal.dot(up) < 0.0 {
            footing.rise = 0.0;
        }
        if !tick.crease.joins(normal, up) && has_a_side(normal, up) {
            self.glance_on_deck(touch, normal, footing, tick);
        }
    }

    /// How far it moves down at once. What the turn cannot explain is a step, and is eased away.
    fn snap_down(
        &self,
        StrideEnd { deck, travel, .. }: &StrideEnd,
        footing: &Footing,
        tick: &Tick,
    ) -> f32 {
        /// A change of height, in metres, that the curve need not account for.
        const ROUGH: f32 = 0.01;
        let (hover, fall) = (tick.config.hover_height, footing.fall_to(deck, tick));
        let bend = deck.up.distance(self.up()).max(deck.face.normal.distance(footing.face));
        let curved = (travel.length() + 0.5 * bend * hover) * bend + ROUGH;
        // Steps in a row may not press it down by more than half its hover height.
        let room = (footing.excess + 0.5 * hover).max(0.0);
        fall.max(-curved).min(curved).min(fall + room)
    }

    /// Takes hold of the deck at `end`, and returns the distance covered along its curve.
    fn stand_on(
        &mut self,
        StrideEnd { deck, travel, spread, .. }: &StrideEnd,
        snap: f32,
        length: f32,
        footing: &mut Footing,
        tick: &Tick,
    ) -> f32 {
        /// On a twist, a straight line drifts off the middle of the road. It turns back this many
        /// times as fast as that drift. At 1, the least error would still carry it off in the end.
        const CENTRING: f32 = 2.0;
        let (up, fall) = (self.up(), footing.fall_to(deck, tick));
        if snap != fall {
            footing.ease_away(fall - snap);
        }
        if deck.body != footing.body {
            footing.carried = tick.velocity_of(deck.body, self.position);
        }
        if deck.face.normal != footing.face || self.arch.is_some() {
            self.arch = tick.arches.known(deck.face.normal);
        }
        (footing.body, footing.face) = (deck.body, deck.face.normal);
        footing.clearance = deck.clearance - snap;
        if deck.up == up {
            return length;
        }
        let (speed, course) = (self.speed(), self.velocity.normalize_or_zero());
        let onward = flatten(carry(course, up, deck.up), deck.up).normalize_or_zero();
        self.frame = self.frame.stood_up(deck.up);
        self.velocity = onward * speed;
        let yaw = CENTRING * length * spread.dot(onward.cross(deck.up));
        if yaw != 0.0 {
            self.frame = self.frame.turned(yaw);
            self.velocity = turn(self.velocity, deck.up, yaw);
        }
        let chord = course * travel.dot(course) - deck.up * snap;
        let arc_over_chord = 1.0 + onward.distance_squared(course) / 24.0;
        (chord.dot((course + onward).normalize_or_zero()) * arc_over_chord).max(0.5 * length)
    }
}
