//! Boost pads, and slow or damaging ground.

use glam::Vec3;

use super::{Piece, Surface};
use crate::geometry::Capsule;

crate::config::settings! {
    /// What a body does to the racers on it. By default, nothing.
    pub struct Terrain {
        /// The push along a racer's heading, in m/s². It makes the body a boost pad.
        boost: f32 = 0.0 => 0.0..=1e5,
        /// Extra drag, per second: on its own it shrinks a racer's speed by `exp(-slow * t)`.
        slow: f32 = 0.0 => 0.0..=1e3,
        /// Damage dealt each second, where 1 is all that a ship can take.
        damage: f32 = 0.0 => 0.0..=1e3,
    }
}

impl Terrain {
    /// How near to a deck a pad must lie, in metres.
    pub(crate) const FLUSH: f32 = 0.03;

    /// The terrain of `piece`, if it has one and passes through `point`. A pad that lies flush with
    /// a plain deck is found this way, whichever of the two a probe meets.
    pub(crate) fn marked(surface: &dyn Surface, piece: &Piece, point: Vec3) -> Option<Self> {
        let terrain = Some(surface.terrain(piece.id.body)).filter(|own| *own != Self::default());
        terrain.filter(|_| piece.approach(Capsule::sphere(point, Self::FLUSH)).gap <= 0.0)
    }

    /// Whether a ship had better keep off it.
    pub(crate) fn is_harmful(self) -> bool {
        self.slow > 0.0 || self.damage > 0.0
    }
}
