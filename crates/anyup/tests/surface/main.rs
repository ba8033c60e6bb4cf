//! The narrow phase against parry, and the search trees against brute force.

mod caching;
mod culling;
mod narrow_phase;
mod search;

use anyup::frame::Motion;
use anyup::geometry::Aabb;
use anyup::glam::Vec3;
use anyup::surface::{BodyId, Layers, Piece, Surface};

/// A surface that offers all its pieces to every query.
struct Heap(Vec<Piece>);

impl Surface for Heap {
    fn pieces(&self, _bounds: Aabb, _layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.0.iter().copied().for_each(visit);
    }

    fn motion(&self, _body: BodyId) -> Option<Motion> {
        None
    }
}

/// A point of the cube that reaches `reach` from the origin.
fn point(rng: &mut fastrand::Rng, reach: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| (2.0 * rng.f32() - 1.0) * reach))
}
