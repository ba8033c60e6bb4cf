//! What happened to a racer in a tick.

use glam::Vec3;

use crate::surface::BodyId;

/// What happened in one step, for sound, sparks and scores.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RacerEvents {
    /// It came down on a deck.
    pub landed: Option<Impact>,
    /// It left the deck.
    pub left_ground: bool,
    /// The hardest touch of a wall. It is given on each tick of a scrape.
    pub hit_wall: Option<Impact>,
    /// It passed over a boost pad.
    pub on_pad: bool,
    /// The health that it lost, where 1 is all of it.
    pub damage: f32,
    /// Its health ran out, and its engine stopped.
    pub wrecked: bool,
}

/// A racer's touch of a deck or a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// What it touched.
    pub body: BodyId,
    /// Where.
    pub point: Vec3,
    /// The unit direction in which the racer was pushed.
    pub normal: Vec3,
    /// How fast the two were closing, in m/s.
    pub speed: f32,
}

impl RacerEvents {
    pub(super) fn note_wall(&mut self, impact: Impact) {
        if self.hit_wall.is_none_or(|hardest| impact.speed > hardest.speed) {
            self.hit_wall = Some(impact);
        }
    }
}
