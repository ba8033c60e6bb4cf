//! Falling, pitching and landing.

use glam::Vec3;

use super::deck::{Deck, Probe};
use super::ride::{Footing, SETTLE_RATE};
use super::walls::Touch;
use super::{Racer, RacerConfig, Tick};
use crate::frame::Frame;
use crate::frame::direction::flatten;
use crate::frame::rotation::from_scaled_axis;
use crate::geometry::{Aabb, Capsule};
use crate::gravity::Pull;
use crate::surface::Impact;

/// It lands on a face within this cosine (46°) of its own up, of gravity's, or of the deck that it
/// left. Anything steeper, such as a rail, is a wall.
pub(super) const LANDING: f32 = 0.694;
/// It starts to level out after this many seconds, so that a short gap in a loop does not roll it.
const LEVELS_AFTER: f32 = 0.4;
/// Its nose can be pitched up to this sine (45°) from level.
const STEEPEST: f32 = 0.707;
/// How fast it comes down the last hover height of a gentle landing, per second.
const LANDING_RATE: f32 = 15.0;
/// Walls that it may glance off in one tick.
const MOST_GLANCES: usize = 4;

/// A racer's time in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Flight {
    pub(super) seconds: f32,
    /// Its up as it left the deck.
    up: Vec3,
}

impl Flight {
    pub(super) fn leaving(frame: Frame) -> Self {
        Self { seconds: 0.0, up: frame.up() }
    }
}

impl Racer {
    /// Puts a new racer on the deck, if it is near its hover height.
    pub(super) fn set_down(&mut self, tick: &mut Tick) {
        /// How near, as a share of the hover height.
        const NEAR: f32 = 0.5;
        /// How far down it looks, in hover heights: the face of a coarse crest lies well under its curve.
        const DEEPEST: f32 = 8.0;
        let (up, hover) = (self.frame.up(), tick.config.hover_height);
        let reach = DEEPEST * hover;
        self.gather(Vec3::ZERO, reach, tick);
        let accept = |deck: &Deck| deck.face.dot(up) >= LANDING;
        let (pieces, config) = (tick.nearby.pieces(), tick.config);
        let deck = Probe { pieces, config, centre: self.position, reach, accept }.deck(up);
        if let Some(deck) =
            deck.filter(|deck| deck.height.min(deck.clearance) <= (1.0 + NEAR) * hover)
        {
            let sink = deck.height - hover;
            self.position -= deck.up * sink;
            self.velocity = tick.velocity_of(deck.body, self.position);
            self.land(Deck { height: hover, clearance: deck.clearance - sink, ..deck }, tick);
        }
    }

    /// Lets go of the deck, with the velocity that it has in the world.
    pub(super) fn take_off(&mut self) {
        if let Some(footing) = self.footing.take() {
            self.velocity += footing.carried;
            self.flight = Flight::leaving(self.frame);
        }
    }

    /// Flies for `seconds`, or until it lands. Returns the seconds that are left.
    pub(super) fn fly(&mut self, pitch: f32, seconds: f32, tick: &mut Tick) -> f32 {
        let config = tick.config;
        let pull = tick.context.gravity.pull(self.position, self.field);
        self.field = pull.field;
        self.flight.seconds += seconds;
        self.tilt(config, pitch, pull.up(), seconds);
        // Half of the fall before the move and half after it makes an exact parabola.
        let half = 0.5 * seconds * (1.0 - config.lift * pitch);
        self.fall(config, pull, half);
        let left = self.glide(pull.up(), seconds, tick);
        if !self.is_grounded() {
            self.fall(config, pull, half);
        }
        left
    }

    fn tilt(&mut self, config: &RacerConfig, pitch: f32, sky: Option<Vec3>, seconds: f32) {
        if pitch != 0.0 {
            let climb = self.frame.forward().dot(sky.unwrap_or(self.flight.up));
            if climb * pitch.signum() < STEEPEST {
                let angle = config.pitch_speed.to_radians() * pitch * seconds;
                self.frame = self.frame.rotated(from_scaled_axis(self.frame.right() * angle));
            }
        } else if let Some(sky) = sky {
            let seconds = seconds.min(self.flight.seconds - LEVELS_AFTER);
            if seconds > 0.0 {
                self.frame =
                    self.frame.rolled_toward(sky, config.level_speed.to_radians() * seconds);
            }
        }
    }

    fn fall(&mut self, config: &RacerConfig, pull: Pull, seconds: f32) {
        if let Some(sky) = pull.up() {
            let room = (config.terminal_speed + self.velocity.dot(sky)).max(0.0);
            self.velocity -= sky * (pull.acceleration.length() * seconds).min(room);
        }
    }

    /// Moves in a straight line, glancing off walls. Returns the seconds left after a landing.
    fn glide(&mut self, sky: Option<Vec3>, seconds: f32, tick: &mut Tick) -> f32 {
        let config = tick.config;
        let mut left = seconds;
        for _ in 0..MOST_GLANCES {
            let travel = self.velocity * left;
            let bounds = Aabb::around(self.position, config.radius.max(config.probe()));
            tick.nearby.gather(tick.context.surface, bounds.swept(travel), config.layers, |_| true);
            let (share, touch) = self.first_touch(travel, sky, tick);
            self.position += travel * share;
            left *= 1.0 - share;
            let looks = [
                touch.map(|touch| touch.piece.face_normal(touch.contact)),
                Some(self.frame.up()),
                sky,
            ];
            if let Some(deck) =
                looks.into_iter().flatten().find_map(|up| self.landing(up, sky, tick))
            {
                self.land(deck, tick);
                return left;
            }
            let Some(touch) = touch else {
                break;
            };
            self.position -= touch.contact.normal * touch.contact.gap.clamp(-config.lip(), 0.0);
            self.glance(&touch, touch.contact.normal, Vec3::ZERO, tick);
        }
        0.0
    }

    /// The share of a move by `travel` that is free, and what ends it.
    fn first_touch(&self, travel: Vec3, sky: Option<Vec3>, tick: &Tick) -> (f32, Option<Touch>) {
        let (radius, belly) = (tick.config.radius, tick.config.belly());
        let is_below = |normal: Vec3| {
            [Some(self.frame.up()), sky].iter().flatten().any(|up| normal.dot(*up) * radius > belly)
        };
        let mut first = (1.0, None);
        for piece in tick.nearby.pieces() {
            let sweep =
                |radius| piece.sweep(Capsule::sphere(self.position, radius), travel, first.0);
            let impact = match sweep(radius) {
                Some(impact) if is_below(impact.contact.normal) => sweep(belly),
                impact => impact,
            };
            if let Some(impact) = impact {
                first = (impact.share, Some(Touch { piece: *piece, contact: impact.contact }));
            }
        }
        first
    }

    /// The deck along `-up` that it is coming down on, if its probe finds one.
    fn landing(&self, up: Vec3, sky: Option<Vec3>, tick: &Tick) -> Option<Deck> {
        /// A slower rise, as a share of its speed, is level flight.
        const LEVEL: f32 = 1e-3;
        let ups = [Some(self.frame.up()), Some(self.flight.up), sky];
        let accept = |deck: &Deck| ups.iter().flatten().any(|up| deck.face.dot(*up) >= LANDING);
        let (pieces, config) = (tick.nearby.pieces(), tick.config);
        let reach = config.probe() + 1e-3 * config.hover_height;
        let deck = Probe { pieces, config, centre: self.position, reach, accept }.deck(up)?;
        let rise = (self.velocity - tick.velocity_of(deck.body, self.position)).dot(deck.up);
        (rise <= LEVEL * self.speed()).then_some(deck)
    }

    fn land(&mut self, deck: Deck, tick: &mut Tick) {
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
        self.footing = Some(Footing { body, face, clearance, excess, rise, settle_rate, carried });
        let point = self.position - up * clearance;
        tick.events.landed = Some(Impact { body, point, normal: up, speed });
    }
}
