//! Places on the ground.

use anyup::glam::Vec3;
use anyup::surface::BodyId;

/// A place where the walker can stand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    /// The feet.
    pub(super) position: Vec3,
    pub(super) up: Vec3,
    /// Whether no wall or edge is near.
    pub(super) is_open: bool,
    /// A body that moves as this ground does, unless it is at rest.
    pub(super) carrier: Option<BodyId>,
    /// The side of the square of ground that it stands for, in metres.
    pub(super) width: f32,
}

/// Where a walker stands, on the level as it is at the start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footing {
    pub(super) feet: Vec3,
    pub(super) up: Vec3,
    pub(super) body: Option<BodyId>,
}
