//! What a mover reports of something that it met.

use glam::Vec3;

use super::BodyId;

/// A walker's or a racer's touch of the ground, a wall or a ceiling.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// What it touched.
    pub body: BodyId,
    /// Where.
    pub point: Vec3,
    /// The unit direction in which the mover was pushed.
    pub normal: Vec3,
    /// How fast the two were closing, in m/s.
    pub speed: f32,
}
