//! The short list of pieces that a mover gathers once, and then asks everything of.

use super::{Layers, Piece, Surface};
use crate::geometry::Aabb;

/// The pieces near a mover, in the order of their ids.
#[derive(Debug, Default)]
pub(crate) struct Nearby {
    pieces: Vec<Piece>,
}

impl Nearby {
    /// Replaces the list by the pieces whose boxes overlap `bounds` and that `keep` accepts.
    ///
    /// A backend may offer more than was asked for. Those are dropped, so that the list is the
    /// same on all of them.
    pub(crate) fn gather(
        &mut self,
        surface: &dyn Surface,
        bounds: Aabb,
        layers: Layers,
        keep: impl Fn(&Piece) -> bool,
    ) {
        self.pieces.clear();
        surface.pieces(bounds, layers, &mut |piece| {
            if piece.bounds().overlaps(bounds) && keep(&piece) {
                self.pieces.push(piece);
            }
        });
        self.pieces.sort_unstable_by_key(|piece| piece.id);
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }
}
