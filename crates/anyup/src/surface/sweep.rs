//! What a piece does to a capsule that rests exactly on what it touches.
//!
//! So that seams and rounding do not stop it, a move that only grazes an edge may sink in by a small
//! tolerance.

use glam::Vec3;

use super::piece::FirstTouch;
use super::{Form, Piece};
use crate::geometry::{Capsule, ClosestPoint};

/// A move that closes in by less than this share of its length grazes. The seam of a floor that
/// is sunk into by the whole tolerance closes in by `sqrt(2 * tolerance / radius)`, which is less.
const GRAZE: f32 = 0.15;
/// A move that closes in on a face by less than this share of its length runs along it.
pub(super) const ALONG: f32 = 1e-3;

/// One straight move of a capsule.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    capsule: Capsule,
    travel: Vec3,
    length: f32,
    /// How far a graze may sink in, in metres.
    tolerance: f32,
}

impl Sweep {
    #[inline(always)]
    pub(super) fn new(capsule: Capsule, travel: Vec3, tolerance: f32) -> Self {
        Self { capsule, travel, length: travel.length(), tolerance }
    }

    /// Where `piece` stops it, if that is within the first `limit` (0 to 1) of the move.
    #[inline(always)]
    pub(super) fn stop(&self, piece: &Piece, limit: f32) -> Option<FirstTouch> {
        if self.skims(piece) {
            return None;
        }
        let touch = piece.sweep(self.capsule, self.travel, limit)?;
        let on_face = piece.face_normal(touch.contact) == touch.contact.normal;
        let least = self.length * if on_face { ALONG } else { GRAZE };
        if -touch.contact.normal.dot(self.travel) >= least {
            Some(touch)
        } else {
            self.graze(piece, touch)
        }
    }

    /// Whether the move stays clear of the plane of a triangle, or runs along it.
    #[inline(always)]
    fn skims(&self, piece: &Piece) -> bool {
        let Form::Facet(facet) = &piece.form else { return false };
        let Capsule { start, end, radius } = self.capsule;
        let (start, end) = (facet.triangle.height(start), facet.triangle.height(end));
        let side = 1f32.copysign(start);
        let closing = (-side * facet.triangle.normal.dot(self.travel)).max(0.0);
        let gap = (side * start).min(side * end) - radius - closing;
        gap > if closing < ALONG * self.length { -self.tolerance } else { 0.0 }
    }

    /// What comes of a `touch` that only grazes: nothing, if it stays within the tolerance.
    #[inline(never)]
    fn graze(&self, piece: &Piece, touch: FirstTouch) -> Option<FirstTouch> {
        let core = Capsule { radius: self.capsule.radius - self.tolerance, ..self.capsule };
        let sunk = piece.sweep(core, self.travel, 1.0)?;
        Some(FirstTouch {
            contact: ClosestPoint { gap: touch.contact.gap, ..sunk.contact },
            ..touch
        })
    }
}
