//! The most that one scene may hold. Each is checked before the memory for it is asked for.
//! A later version may raise them.
//!
//! A glTF file has [limits of its own](crate::model::limits) besides.

use std::ops::RangeInclusive;

use crate::error::{ErrorKind, Place, Result};
use crate::model::Limit;

/// Triangles of all objects together, after instancing.
pub const TRIANGLES: usize = crate::model::limits::TRIANGLES;
/// Blades of all lawns together that can be written out. A scene may have far more.
pub const BLADES: usize = anyup::grass::Lawn::MAX_BLADES;
/// Walkers and racers together.
pub const MOVERS: usize = 100_000;
/// Objects, goals and pickups together, counting each node that has properties of its own.
pub const OBJECTS: usize = 200_000;
/// Nodes and animation keys of all levels together, counting a level each time that it is placed.
pub const NODES: usize = 10_000_000;
/// Letters of the name of an object, a mover or a marker, and of a `look`.
pub const NAME_LETTERS: usize = 256;
/// Bytes of a scene file or a route file.
pub const TEXT_BYTES: u64 = 32 << 20;
/// Keys and values in a scene file, counting each side of a dot. Each takes up to 1 kB to parse.
pub const TEXT_WORDS: usize = 2_500_000;
/// Points of one patrol.
pub const PATROL_POINTS: usize = 1_000;
/// Any size or scale. No position is further from the origin along an axis than the largest.
pub const SIZES: RangeInclusive<f64> = 1e-6..=1e7;
/// Ticks per second.
pub const HZ: RangeInclusive<f64> = 1.0..=10_000.0;
/// The length of a run, and any time in a script, in seconds.
pub const SECONDS: RangeInclusive<f64> = 0.0..=1e6;

impl Limit {
    pub(crate) const SCENE_TRIANGLES: Self = Self {
        most: TRIANGLES,
        what: "triangles",
        cure: "decimate the meshes, or split the scene",
    };
    pub(crate) const OBJECTS: Self =
        Self { most: OBJECTS, what: "objects", cure: "join some of them" };
    pub(crate) const MOVERS: Self = Self { most: MOVERS, what: "movers", cure: "remove some" };
    pub(crate) const WORDS: Self =
        Self { most: TEXT_WORDS, what: "keys and values", cure: "put large meshes in a glTF file" };
    pub(crate) const NODES: Self = Self {
        most: NODES,
        what: "nodes and animation keys",
        cure: "join small objects, or place the level less often",
    };
    pub(crate) const TEXT: Self =
        Self { most: TEXT_BYTES as usize, what: "bytes of text", cure: Self::WORDS.cure };
    pub(crate) const NAME: Self =
        Self { most: NAME_LETTERS, what: "letters in one name", cure: "shorten it" };
    pub(crate) const PATROL: Self =
        Self { most: PATROL_POINTS, what: "points in one patrol", cure: "keep only its corners" };

    /// Refuses a scene that has `found` so many, by `place`.
    pub(crate) fn check_at(self, found: usize, place: &Place) -> Result<()> {
        if found <= self.most {
            return Ok(());
        }
        let cause = format!(
            "this brings the scene to {found} {}, and the limit is {}",
            self.what, self.most
        );
        Err(place.error(ErrorKind::Limit, cause).with_cure(self.cure))
    }
}
