//! Holding a count against its limit.

use super::error::Problem;
use super::limits;

/// The most of something, with the words for passing it. A model's are here, and a scene's are in
/// [`crate::limits`].
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub(crate) most: usize,
    pub(crate) what: &'static str,
    pub(crate) cure: &'static str,
}

impl Limit {
    const JOIN: &str = "join small objects, or split the level";
    pub(super) const TRIANGLES: Self = Self {
        most: limits::TRIANGLES,
        what: "triangles after instancing",
        cure: "decimate the meshes, or split the level",
    };
    pub(super) const INSTANCES: Self =
        Self { most: limits::INSTANCES, what: "copies of meshes", cure: "join small objects" };
    pub(super) const NESTING: Self =
        Self { most: limits::NESTING, what: "levels of nesting", cure: "clear some parents" };
    pub(super) const BYTES: Self = Self {
        most: limits::BYTES,
        what: "bytes of data",
        cure: "shrink the textures, or split the level",
    };
    pub(super) const JSON_OBJECTS: Self =
        Self { most: limits::JSON_OBJECTS, what: "JSON objects", cure: Self::JOIN };
    pub(super) const JSON_VALUES: Self =
        Self { most: limits::JSON_VALUES, what: "JSON values", cure: Self::JOIN };

    pub(super) fn check(self, found: usize) -> Result<(), Problem> {
        if found <= self.most { Ok(()) } else { Err(self.passed(found)) }
    }

    pub(super) fn passed(self, found: usize) -> Problem {
        Problem::OverLimit { what: self.what, found, limit: self.most, cure: self.cure }
    }
}
