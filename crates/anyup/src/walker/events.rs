//! What a walker tells the game, for animation, sound and physics.

use glam::Vec3;

use crate::surface::{BodyId, Impact};

/// What happened in one step. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WalkerEvents {
    /// It came down on the ground.
    pub landed: Option<Impact>,
    /// It jumped.
    pub jumped: Option<Jump>,
    /// It left the ground: by a jump, by a launch or over an edge.
    pub left_ground: bool,
    /// It began a dash.
    pub dashed: bool,
    /// It ran into a wall that it was not touching before.
    pub hit_wall: Option<Impact>,
    /// Its head met something in the air.
    pub hit_ceiling: Option<Impact>,
    /// The hardest of its pushes on walls and ceilings. This comes on every tick that it presses.
    pub pushed: Option<Impact>,
    /// Another gravity field has it now, or none does.
    pub changed_field: bool,
    /// It is squeezed into less room than it needs.
    pub crushed: bool,
}

/// What a jump pushed off from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Jump {
    /// The ground, or a ledge that it had only just left.
    Ground,
    /// Nothing.
    Air,
    /// A wall.
    Wall,
}

/// What a walker stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ground {
    /// The body that carries it.
    pub body: BodyId,
    /// The point that bears it.
    pub point: Vec3,
    /// The unit normal of the face there. On the edge of a stair, that of the tread.
    pub normal: Vec3,
    /// The velocity of the ground under its feet, in m/s.
    pub velocity: Vec3,
    /// The normal of the plane in which it moves on. On an edge, that is no face's.
    pub(super) plane: Vec3,
}
