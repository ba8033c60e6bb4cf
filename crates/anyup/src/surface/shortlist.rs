//! The pieces within reach of a capsule, gathered once for many queries.

use glam::Vec3;

use super::{BodyId, Contact, Layers, Piece, Surface};
use crate::frame::Motion;
use crate::geometry::Capsule;

/// Which bodies count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sift {
    All,
    /// Those that did not move in this tick.
    Still,
    Only(BodyId),
}

impl Sift {
    #[inline]
    fn keeps(self, body: BodyId, surface: &dyn Surface) -> bool {
        match self {
            Self::All => true,
            Self::Still => surface.motion(body).is_none_or(Motion::is_still),
            Self::Only(only) => body == only,
        }
    }
}

/// A piece, and a plane that it lies wholly behind. Most queries get no further than the plane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) piece: Piece,
    point: Vec3,
    normal: Vec3,
}

impl Candidate {
    /// The piece stays at least this far from `capsule` all along `travel`.
    #[inline]
    pub(super) fn clearance(&self, capsule: Capsule, travel: Vec3) -> f32 {
        let height = |end: Vec3| (end - self.point).dot(self.normal);
        height(capsule.start).min(height(capsule.end)) - capsule.radius
            + self.normal.dot(travel).min(0.0)
    }
}

/// The memory of a [`Room`](super::Room).
#[derive(Debug, Default)]
pub(crate) struct Shortlist {
    /// Every piece that reaches into `region`, in no order.
    pub(super) candidates: Vec<Candidate>,
    pub(super) region: Option<Capsule>,
    pub(super) contacts: Vec<Contact>,
    /// The moving bodies that a mover has yet to deal with.
    pub(crate) moving: Vec<BodyId>,
}

impl Shortlist {
    /// Whether it holds all that `capsule` can meet along `travel`.
    #[inline]
    pub(super) fn covers(&self, capsule: Capsule, travel: Vec3) -> bool {
        self.region.is_some_and(|region| {
            let spare = region.radius - capsule.radius;
            let offsets = [capsule.start - region.start, capsule.end - region.end];
            let farthest = offsets
                .map(|offset| offset.length_squared().max((offset + travel).length_squared()));
            spare >= 0.0 && farthest[0].max(farthest[1]) <= spare * spare
        })
    }

    pub(super) fn gather(
        &mut self,
        surface: &dyn Surface,
        layers: Layers,
        sift: Sift,
        region: Capsule,
    ) {
        self.region = Some(region);
        self.candidates.clear();
        surface.pieces_near(region, layers, &mut |piece| {
            if !sift.keeps(piece.id.body, surface) {
                return;
            }
            let nearest = piece.approach(region);
            if nearest.gap <= 0.0 {
                let (point, normal) = (nearest.point, nearest.normal);
                self.candidates.push(Candidate { piece, point, normal });
            }
        });
    }
}
