//! Where a mover is in the frame of a moving body, which keeps it on its own side of that body.
//!
//! Bodies move before movers do, and may jump right past one. So for each moving body nearby, a
//! walker or a ship starts from where that body would have carried it, and sweeps from there.

use glam::Vec3;

use super::{BodyId, Layers, Surface};
use crate::geometry::Aabb;

/// A mover's centre as one moving body sees it. The point got there through no face of that body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trail {
    pub(crate) body: BodyId,
    pub(crate) point: Vec3,
}

impl Trail {
    /// Moved with its body through this tick, or `None` if that body is gone.
    #[inline]
    pub(crate) fn carried(self, surface: &dyn Surface) -> Option<Self> {
        Some(Self { point: surface.motion(self.body)?.carry(self.point), ..self })
    }

    /// Adds to `trails` one from `start` for each body that moved through `bounds` in this tick,
    /// unless that body has one already or `is_left_out`.
    #[inline]
    pub(crate) fn gather(
        trails: &mut Vec<Self>,
        start: Vec3,
        bounds: Aabb,
        surface: &dyn Surface,
        layers: Layers,
        is_left_out: impl Fn(BodyId) -> bool,
    ) {
        surface.moving(bounds, layers, &mut |body| {
            if trails.iter().all(|trail| trail.body != body) && !is_left_out(body) {
                trails.extend(Self { body, point: start }.carried(surface));
            }
        });
    }
}
