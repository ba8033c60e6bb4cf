//! Where a jump comes down.

use glam::Vec3;

use super::{DECK, Foot, Probe};
use crate::frame::direction::flatten;

/// The end of a flight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    /// It heads the way that the ship was going.
    pub(crate) foot: Foot,
    /// The speed that is left along the deck, in m/s.
    pub(crate) speed: f32,
    /// The length of the flight, in metres.
    pub(crate) flown: f32,
}

impl Probe<'_> {
    /// The speeds at which a jump is tried, in m/s, from the ship's fastest down to a crawl. Each
    /// flies about a tenth less far than the one before.
    pub(crate) fn jump_speeds(&self) -> impl DoubleEndedIterator<Item = f32> + use<> {
        let fastest = self.ship.jump_speed;
        (0..64u8).map(move |rung| fastest * libm::powf(0.95, rung.into()))
    }

    /// Where a ship lands that coasts off the rim at `lip` at `speed` m/s. It is `None` if the
    /// ship hits a wall or falls for good.
    pub(crate) fn fly(&self, lip: Foot, speed: f32) -> Option<Landing> {
        self.fly_within(lip, speed, f32::INFINITY)
    }

    /// Like [`fly`](Self::fly), but gives up after `furthest` metres.
    pub(crate) fn fly_within(&self, lip: Foot, speed: f32, furthest: f32) -> Option<Landing> {
        /// A parabola is within a few centimetres of chords this long, in seconds.
        const CHORD: f32 = 0.125;
        /// Ten seconds.
        const MOST_CHORDS: usize = 80;
        let hover = self.ship.hover_height;
        // The ship's belly, from just past the rim.
        let mut point =
            lip.point + lip.up() * 0.5 * hover + lip.heading() * 0.25 * self.step_length();
        let (mut velocity, mut flown) = (lip.heading() * speed, 0.0);
        for _ in 0..MOST_CHORDS {
            let gravity = self.gravity(point);
            let gravity_up = (-gravity).normalize_or(lip.up());
            let room = (self.ship.terminal_speed + velocity.dot(gravity_up)).max(0.0);
            let fall = -gravity_up * (gravity.length() * CHORD).min(room);
            let travel = (velocity + 0.5 * fall) * CHORD;
            velocity += fall;
            let struck = self.cast(point, travel, travel.length());
            let below = || self.cast(point + travel, -lip.up(), 1.5 * hover);
            let is_deck = |normal: Vec3| normal.dot(lip.up()).max(normal.dot(gravity_up)) >= DECK;
            let sinks_to = |normal: Vec3| is_deck(normal) && velocity.dot(normal) <= 1e-3 * speed;
            if let Some(hit) = struck.or_else(|| below().filter(|hit| sinks_to(hit.face_normal))) {
                return is_deck(hit.face_normal).then(|| Landing {
                    foot: Foot::on(hit, velocity),
                    speed: flatten(velocity, hit.smooth_normal).length(),
                    flown: flown + hit.point.distance(point),
                });
            }
            (point, flown) = (point + travel, flown + travel.length());
            if flown > furthest {
                break;
            }
        }
        None
    }
}
