//! Keeping the nearest hit of a query.

use glam::Vec3;

use super::{FirstTouch, Hit, Piece, PieceId};
use crate::geometry::{Capsule, Ray};

/// The nearest hit so far in a query over many pieces, whatever their order.
pub(super) struct Best {
    reach: f32,
    hit: Option<Hit>,
}

impl Best {
    pub(super) fn within(reach: f32) -> Self {
        Self { reach, hit: None }
    }

    /// Keeps the hit if it is the best, and returns the distance still of interest.
    #[inline]
    fn offer(&mut self, id: PieceId, distance: f32, hit: impl FnOnce() -> Hit) -> f32 {
        let wins_tie = || self.hit.is_none_or(|best| id < best.piece);
        if distance < self.reach || (distance == self.reach && wins_tie()) {
            (self.reach, self.hit) = (distance, Some(hit()));
        }
        self.reach
    }

    #[inline]
    pub(super) fn cast(&mut self, piece: &Piece, ray: Ray) -> f32 {
        match piece.cast(Ray { length: self.reach, ..ray }) {
            Some(hit) => self.offer(piece.id, hit.distance, || hit),
            None => self.reach,
        }
    }

    #[inline]
    pub(super) fn approach(&mut self, piece: &Piece, point: Vec3) -> f32 {
        let contact = piece.approach(Capsule::sphere(point, 0.0));
        self.offer(piece.id, contact.gap, || piece.hit(contact, contact.gap))
    }

    pub(super) fn sweep(&mut self, piece: &Piece, capsule: Capsule, travel: Vec3) {
        if let Some(FirstTouch { share, contact }) = piece.sweep(capsule, travel, 1.0) {
            let distance = share * travel.length();
            self.offer(piece.id, distance, || piece.hit(contact, distance));
        }
    }

    pub(super) fn reach(&self) -> f32 {
        self.reach
    }

    pub(super) fn hit(self) -> Option<Hit> {
        self.hit
    }
}
