//! What happened to a racer in a tick.

use glam::Vec3;

use crate::surface::{BodyId, Impact};

/// What happened in one step, for sound, sparks and scores.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RacerEvents {
    /// It came down on a deck.
    pub landed: Option<Impact>,
    /// It left the deck.
    pub left_ground: bool,
    /// It ran into a wall that it did not touch in the tick before.
    pub hit_wall: Option<Impact>,
    /// The hardest of its pushes on walls. This comes on every tick of a scrape.
    pub pushed: Option<Impact>,
    /// It passed over a boost pad.
    pub on_pad: bool,
    /// Its centre is under water.
    pub in_water: bool,
    /// The health that it lost, where 1 is all of it.
    pub damage: f32,
    /// Its health ran out, and its engine stopped.
    pub wrecked: bool,
    /// Moving bodies have closed on it, and hold it fast. This comes on every tick that they do.
    pub crushed: bool,
}

/// The deck that a racer holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The body that carries it.
    pub body: BodyId,
    /// The point of the face under it.
    pub point: Vec3,
    /// The unit normal of that face.
    pub normal: Vec3,
    /// The velocity of the deck there, in m/s.
    pub velocity: Vec3,
}

impl RacerEvents {
    pub(super) fn note_wall(&mut self, impact: Impact) {
        if self.pushed.is_none_or(|hardest| impact.speed > hardest.speed) {
            self.pushed = Some(impact);
        }
    }
}
