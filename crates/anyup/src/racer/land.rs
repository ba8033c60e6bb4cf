//! Coming down on a deck, and finding the one under a new racer.

use glam::Vec3;

use super::deck::{Deck, DeckProbe};
use super::ride::{Footing, SETTLE_RATE};
use super::{Racer, Tick};
use crate::frame::direction::flatten;
use crate::geometry::{Capsule, Ray};
use crate::gravity::Pull;
use crate::surface::{Hit, Impact};

/// It lands on a face within this cosine (46°) of its own up, of gravity's, or of the deck that it
/// left. Anything steeper, such as a rail, is a wall.
pub(super) const LANDING: f32 = 0.694;
/// How fast it comes down the last hover height of a gentle landing, per second.
const LANDING_RATE: f32 = 15.0;

impl Racer {
    /// Puts a new racer on the deck, if it is near its hover height.
    pub(super) fn set_down(&mut self, tick: &mut Tick) {
        /// How near, as a share of the hover height.
        const NEAR: f32 = 0.5;
        /// How far down it looks, in hover heights: the face of a coarse crest lies well under its curve.
        const DEEPEST: f32 = 8.0;
        let (up, hover) = (self.frame.up(), tick.config.hover_height);
        let reach = DEEPEST * hover;
        self.gather_below(Vec3::ZERO, reach, tick);
        let accept = |deck: &Deck| deck.face.normal.dot(up) >= LANDING;
        let hit = DeckProbe { tick, centre: self.position, reach, before: up, accept }.find(up);
        let deck = hit.map(|hit| hit.deck);
        if let Some(mut deck) =
            deck.filter(|deck| deck.height.min(deck.clearance) <= (1.0 + NEAR) * hover)
        {
            let (start, mut rise) = (self.position, hover - deck.height);
            deck.height = hover;
            if self.slide_core(deck.up * rise, tick).is_some() {
                let risen = (self.position - start).dot(deck.up);
                (deck.height, rise) = (hover + risen - rise, risen);
            }
            deck.clearance += rise;
            self.velocity = tick.velocity_of(deck.body, self.position);
            self.land(deck, tick);
        }
    }

    /// The deck along `-up` that it is coming down on, if its probe finds one.
    pub(super) fn landing(&self, up: Vec3, pull: Pull, tick: &Tick) -> Option<Deck> {
        /// A slower rise, as a share of its speed, is level flight.
        const LEVEL: f32 = 1e-3;
        let ups = [Some(self.frame.up()), Some(self.flight.up), tick.gravity_up];
        let accept =
            |deck: &Deck| ups.iter().flatten().any(|up| deck.face.normal.dot(*up) >= LANDING);
        let reach = tick.config.probe() + 1e-3 * tick.config.hover_height;
        let deck =
            DeckProbe { tick, centre: self.position, reach, before: up, accept }.find(up)?.deck;
        let rise = (self.velocity - tick.velocity_of(deck.body, self.position)).dot(deck.up);
        // Across a gap in a roof, gravity draws it off the deck. That is no jump, for as long as
        // the sag is within its probe.
        let drawn = pull.acceleration.dot(deck.up).max(0.0) * self.flight.seconds;
        let sag = if 0.5 * drawn * self.flight.seconds < reach { drawn } else { 0.0 };
        (rise - sag <= LEVEL * self.speed() && self.can_sink_to(&deck, tick)).then_some(deck)
    }

    /// Whether no wall holds it off `deck`, as the sides of a groove do, or hides that from it.
    fn can_sink_to(&self, deck: &Deck, tick: &Tick) -> bool {
        let config = tick.config;
        let sink = (deck.height - config.hover_height - config.lip()).max(0.0);
        let ball = Capsule::sphere(self.position, config.belly());
        let down = Ray::new(self.position, -deck.up, deck.clearance);
        let is_wall = |hit: Hit| {
            !tick.crease.joins(hit.face_normal, deck.face.normal)
                && deck.face.height(hit.point) > config.kerb()
        };
        !tick.nearby.pieces().iter().any(|piece| {
            let touch = piece.sweep(ball, deck.up * -sink, 1.0);
            touch.is_some_and(|touch| is_wall(piece.hit(touch.contact, 0.0)))
                || piece.cast(down).is_some_and(is_wall)
        })
    }

    pub(super) fn land(&mut self, deck: Deck, tick: &mut Tick) {
        let Deck { body, up, face, height, clearance, .. } = deck;
        let carried = tick.velocity_of(body, self.position);
        let speed = (carried - self.velocity).dot(up).max(0.0);
        let excess = height - tick.config.hover_height;
        // It sinks on at the speed of its fall, and slows to nothing at its hover height. From
        // higher up the spring is softer, so that it is not snatched down.
        let softness = (tick.config.hover_height / excess.max(tick.config.hover_height)).sqrt();
        let cushion = excess.max(tick.config.overhang());
        let (settle_rate, rise) = match (LANDING_RATE * softness).max(speed / cushion) {
            rate if excess > 0.0 => (rate, -speed.min(rate * excess)),
            _ => (SETTLE_RATE, -SETTLE_RATE * excess),
        };
        self.frame = self.frame.stood_up(up);
        self.velocity = flatten(self.velocity - carried, up);
        let face = face.normal;
        self.footing = Some(Footing { body, face, clearance, excess, rise, settle_rate, carried });
        self.arch = tick.arches.known(face);
        let point = self.position - up * clearance;
        tick.events.landed = Some(Impact { body, point, normal: up, speed });
    }
}
