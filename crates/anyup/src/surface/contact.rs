//! Where a capsule touches a piece.

use glam::Vec3;

use super::piece::TOUCHING;
use super::sweep::ALONG;
use super::{Facet, Form, Hit, Piece};
use crate::frame::direction::flatten;
use crate::geometry::{Capsule, ClosestPoint};

/// Where a capsule touches a piece, or nearly does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Contact {
    pub(crate) piece: Piece,
    pub(crate) point: Vec3,
    /// The unit direction in which the capsule gets away.
    pub(crate) normal: Vec3,
    /// The normal of the piece's face, on the capsule's side.
    pub(crate) face: Vec3,
    /// Negative where they overlap.
    pub(crate) gap: f32,
}

impl Contact {
    /// A normal within this cosine (2.5°) of its face's is on that face, and not on an edge.
    pub(crate) const ON_FACE: f32 = 0.999;

    #[inline(always)]
    pub(super) fn new(piece: &Piece, nearest: ClosestPoint) -> Self {
        let ClosestPoint { point, normal, gap } = nearest;
        Self { piece: *piece, point, normal, face: piece.face_normal(nearest), gap }
    }

    /// With its normals in the plane that has the normal `ring`.
    pub(super) fn in_ring(self, ring: Vec3) -> Self {
        Self { normal: in_ring(self.normal, ring), face: in_ring(self.face, ring), ..self }
    }

    /// What it is to a capsule of this `radius` that is held in that plane, if anything.
    pub(super) fn seen_from_ring(self, radius: f32, ring: Vec3) -> Option<Self> {
        /// What faces along the normal by more than this cosine takes many pushes within the ring to
        /// get out of. It lies beside the capsule, and does not squeeze it.
        const SIDEWAYS: f32 = 0.98;
        /// So an overlap with it counts for at most this many radii.
        const DEEPEST: f32 = 0.2;
        /// No push within the ring gets it out of what faces along the normal by more than this.
        const PARALLEL: f32 = 0.9999;
        match ring.dot(self.normal).abs() {
            // It may still stop a sweep, and what holds the capsule up must be one of its contacts.
            // At such a slant a small gap is a long fall, so it counts only where it touches.
            facing if facing > PARALLEL => {
                let holds =
                    self.gap <= 2.0 * TOUCHING && flatten(self.normal, ring).length() >= ALONG;
                holds.then(|| Self { gap: self.gap.max(0.0), ..self.in_ring(ring) })
            }
            facing if facing > SIDEWAYS => {
                Some(Self { gap: self.gap.max(-DEEPEST * radius), ..self.in_ring(ring) })
            }
            _ => Some(self.in_ring(ring)),
        }
    }

    /// Whether it is on an edge or a corner, and not on a face.
    #[inline]
    pub(crate) fn is_on_edge(&self) -> bool {
        self.normal.dot(self.face) < Self::ON_FACE
    }

    /// The normal to stand along here.
    pub(crate) fn posture(&self) -> Vec3 {
        /// The cosine of 60°. A smooth normal that is further from the contact's belongs to another
        /// side of the mesh.
        const SAME_SIDE: f32 = 0.5;
        let smooth = self.piece.posture(self.approach());
        if smooth.dot(self.normal) > SAME_SIDE { smooth } else { self.normal }
    }

    /// The same as the answer to a query, at `distance`.
    pub(crate) fn hit(&self, distance: f32) -> Hit {
        Hit { face_normal: self.face, ..self.piece.hit(self.approach(), distance) }
    }

    fn approach(&self) -> ClosestPoint {
        ClosestPoint { point: self.point, normal: self.normal, gap: self.gap }
    }
}

/// Like [`Piece::approach`], but an axis that passes through a triangle leaves on the side of its
/// start. That end is always swept, so it is on the right side.
#[inline(always)]
pub(super) fn approach_from_start(piece: &Piece, capsule: Capsule) -> ClosestPoint {
    /// An axis within this share of the radius of a triangle is on no side that can be trusted.
    const THROUGH: f32 = 1e-3;
    let nearest = piece.approach(capsule);
    match &piece.form {
        Form::Facet(Facet { triangle, .. }) if nearest.gap < (THROUGH - 1.0) * capsule.radius => {
            let side = 1f32.copysign(triangle.height(capsule.start));
            let gap = (side * triangle.height(capsule.end)).min(0.0) - capsule.radius;
            ClosestPoint { point: nearest.point, normal: triangle.normal * side, gap }
        }
        _ => nearest,
    }
}

/// The nearest direction to the unit `direction` in the plane with the normal `ring`.
#[cold]
pub(super) fn in_ring(direction: Vec3, ring: Vec3) -> Vec3 {
    flatten(direction, ring).normalize_or(direction)
}
