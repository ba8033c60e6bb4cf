//! Moving along a deck, in strides that are as long as its curve allows.

use glam::Vec3;

use super::deck::{Deck, Probe};
use super::walls::{Crease, Skirt};
use super::{Racer, RacerConfig, Tick};
use crate::frame::direction::{carry, flatten};
use crate::frame::rotation::rotate;
use crate::geometry::Aabb;
use crate::surface::{BodyId, Piece};

/// The longest stride, in hover heights or radii.
const LONGEST_STRIDE: f32 = 8.0;
/// The shortest stride, in hover heights. What is met within it is an edge, not a curve.
const SHORTEST_STRIDE: f32 = 0.25;
/// A longer stride may turn up by no more than this cosine (12°).
const GENTLE: f32 = 0.978;
/// Bounds the work in one tick. A loop of 5 m at 833 m/s and 30 Hz takes about fifty.
const MOST_STRIDES: usize = 512;
/// How fast a racer that is off its hover height comes back to it, per second.
pub(super) const SETTLE_RATE: f32 = 20.0;

/// A racer's hold on a deck.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
}

/// How a stride ended.
enum Stride {
    /// It covered this distance along the curve.
    Taken(f32),
    /// The deck changes too much within it.
    TooLong,
    /// It covered this distance, and there is no deck there.
    OffTheEdge(f32),
}

impl Racer {
    /// Goes where the body under it went in this tick.
    pub(super) fn move_with_deck(&mut self, tick: &mut Tick) {
        let Some(footing) = &mut self.footing else {
            return;
        };
        footing.carried = Vec3::ZERO;
        let motion = tick.context.surface.motion(footing.body);
        if let Some(motion) = motion.filter(|motion| !motion.is_still()) {
            let turn = motion.turn();
            self.position = motion.carry(self.position);
            self.frame = self.frame.rotated(turn);
            self.velocity = rotate(turn, self.velocity);
            footing.face = rotate(turn, footing.face);
            footing.carried = motion.velocity_at(self.position, tick.context.dt);
        }
    }

    /// Rides for `seconds`, or until the deck ends. Returns the seconds that are left.
    pub(super) fn ride(&mut self, mut footing: Footing, seconds: f32, tick: &mut Tick) -> f32 {
        /// A rest of less than this share of the time is not worth a stride.
        const NEGLIGIBLE: f32 = 5e-4;
        let config = tick.config;
        let crease = Crease::of(config);
        let longest = LONGEST_STRIDE * config.hover_height.max(config.radius);
        let (mut left, mut limit) = (seconds, longest);
        self.settle(&mut footing, seconds);
        for _ in 0..MOST_STRIDES {
            let speed = self.speed();
            let length = (speed * left).min(limit);
            let time =
                |distance: f32| if speed > 0.0 { (distance / speed).min(left) } else { left };
            let start = self.position;
            match self.stride(&mut footing, length, crease, tick) {
                Stride::TooLong => limit = 0.5 * length,
                Stride::OffTheEdge(distance) => {
                    self.footing = Some(footing);
                    self.take_off();
                    tick.events.left_ground = true;
                    return left - time(distance);
                }
                Stride::Taken(distance) => {
                    self.feel_terrain(&footing, start, time(distance), tick);
                    left -= time(distance);
                    limit = (1.25 * limit).min(longest);
                    if left <= NEGLIGIBLE * seconds {
                        break;
                    }
                }
            }
        }
        self.footing = Some(footing);
        0.0
    }

    fn settle(&mut self, footing: &mut Footing, seconds: f32) {
        /// Less than this, in metres, is closed at once.
        const SETTLED: f32 = 1e-4;
        if footing.excess != 0.0 {
            let Footing { excess, rise, settle_rate, .. } = *footing;
            let (lag, left) = (rise + settle_rate * excess, libm::expf(-settle_rate * seconds));
            let kept = (excess + lag * seconds) * left;
            let kept = if kept.abs() < SETTLED { 0.0 } else { kept };
            footing.rise = if kept == 0.0 { 0.0 } else { lag * left - settle_rate * kept };
            self.position += self.frame.up() * (kept - footing.excess);
            footing.clearance += kept - footing.excess;
            footing.excess = kept;
        }
    }

    /// Moves straight ahead by at most `length`, and then along the normal onto the deck.
    fn stride(
        &mut self,
        footing: &mut Footing,
        length: f32,
        crease: Crease,
        tick: &mut Tick,
    ) -> Stride {
        let (config, up) = (tick.config, self.frame.up());
        let course = self.velocity.normalize_or_zero();
        let reach = footing.clearance + config.hover_height;
        self.gather(course * length, reach, tick);
        let pieces = tick.nearby.pieces();

        self.position += self.skirt(footing, crease, config).way_out(pieces);
        let stop = self.skirt(footing, crease, config).sweep(pieces, course * length);
        let length = length * stop.share;
        let centre = self.position + course * length;

        let is_shortest = length <= SHORTEST_STRIDE * config.hover_height;
        let deck = self.deck_at(centre, reach, footing, crease, config, pieces);
        // How far the deck fell away under the stride; negative where it rose.
        let fall = |deck: &Deck| deck.height - config.hover_height - footing.excess;
        let deck = match deck {
            Some(deck) if fall(&deck).abs() <= config.lip() && deck.up.dot(up) >= GENTLE => deck,
            _ if !is_shortest => return Stride::TooLong,
            Some(deck) if fall(&deck) <= config.overhang() => deck,
            _ => {
                self.position = centre;
                return Stride::OffTheEdge(length);
            }
        };
        // On a ribbon that twists, it is the foot that must go straight, or it is flung off the side.
        let right = course.cross(up);
        let sway = right * (deck.up.dot(right) / deck.up.dot(up).max(GENTLE) * config.hover_height);
        let (deck, sway) = (deck.twists && stop.wall.is_none())
            .then(|| self.deck_at(centre + sway, reach, footing, crease, config, pieces))
            .flatten()
            .filter(|swayed| fall(swayed).abs() <= config.lip())
            .map_or((deck, Vec3::ZERO), |swayed| (swayed, sway));
        let fall = fall(&deck);
        self.position += sway;
        let distance = self.step_onto(deck, course * length, fall, footing, tick);
        if let Some(touch) = stop.wall
            && let Some(push) = self.skirt(footing, crease, config).push(&touch)
        {
            self.glance(&touch, push, footing.carried, tick);
        }
        Stride::Taken(distance)
    }

    /// Gathers what it may touch or stand on, down to `reach` below it, in a move by `travel`.
    pub(super) fn gather(&self, travel: Vec3, reach: f32, tick: &mut Tick) {
        /// Room, in radii, for its ball and for being pushed out of a wall.
        const ROOM: f32 = 1.25;
        let config = tick.config;
        let bounds = Aabb::around(self.position, (ROOM * config.radius).max(config.overhang()))
            .swept(self.frame.up() * (config.radius - reach).min(0.0))
            .swept(travel);
        let counts = |piece: &Piece| Some(piece.id.body) != tick.passing;
        tick.nearby.gather(tick.context.surface, bounds, config.layers, counts);
    }

    fn skirt<'a>(&self, footing: &Footing, crease: Crease, config: &'a RacerConfig) -> Skirt<'a> {
        let Footing { face, clearance, .. } = *footing;
        Skirt { config, crease, centre: self.position, up: self.frame.up(), face, clearance }
    }

    /// The deck under `centre` that goes on from the one that it holds.
    fn deck_at(
        &self,
        centre: Vec3,
        reach: f32,
        footing: &Footing,
        crease: Crease,
        config: &RacerConfig,
        pieces: &[Piece],
    ) -> Option<Deck> {
        let up = self.frame.up();
        // Past a vertex, two faces of one curve may differ by more than any edge bends.
        let joins =
            |deck: &Deck| crease.joins(deck.face, footing.face) || deck.up.dot(up) >= GENTLE;
        // What is beside it and higher than a kerb is the top of a wall.
        let lowest = config.hover_height + footing.excess - config.kerb();
        let accept =
            |deck: &Deck| joins(deck) && deck.over_rim.is_none_or(|height| height >= lowest);
        Probe { pieces, config, centre, reach, accept }.deck(up)
    }

    /// Ends a move by `travel` on `deck`, and returns the distance covered along its curve.
    fn step_onto(
        &mut self,
        deck: Deck,
        travel: Vec3,
        fall: f32,
        footing: &mut Footing,
        tick: &Tick,
    ) -> f32 {
        /// A change of height, in metres, that the curve need not account for.
        const ROUGH: f32 = 0.01;
        let (up, length) = (self.frame.up(), travel.length());
        // What the turn cannot explain is a step in the deck, and is eased away.
        let bend = deck.up.distance(up).max(deck.face.distance(footing.face));
        let curved = (length + 0.5 * bend * tick.config.hover_height) * bend + ROUGH;
        let sink = fall.max(-curved).min(curved);
        if sink != fall {
            (footing.excess, footing.settle_rate) = (footing.excess + fall - sink, SETTLE_RATE);
            footing.rise = -SETTLE_RATE * footing.excess;
        }
        let chord = travel - deck.up * sink;
        self.position += chord;
        self.frame = self.frame.stood_up(deck.up);
        let (speed, course) = (self.speed(), self.velocity.normalize_or_zero());
        if deck.body != footing.body {
            footing.carried = tick.velocity_of(deck.body, self.position);
        }
        (footing.body, footing.face) = (deck.body, deck.face);
        footing.clearance = deck.clearance - sink;
        if deck.up == up {
            return length;
        }
        let onward = flatten(carry(course, up, deck.up), deck.up).normalize_or_zero();
        self.velocity = onward * speed;
        let arc_over_chord = 1.0 + onward.distance_squared(course) / 24.0;
        (chord.dot((course + onward).normalize_or_zero()) * arc_over_chord).max(0.5 * length)
    }
}
