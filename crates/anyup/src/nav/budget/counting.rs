//! An island's ground and gravity, with a count of the work that is asked of them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::Vec3;

use super::Work;
use crate::frame::{Motion, Pose};
use crate::geometry::{Aabb, Capsule, Ray};
use crate::gravity::{FieldId, Gravity, Pull};
use crate::nav::level::Island;
use crate::surface::{BodyId, Hit, Layers, Piece, Surface, Terrain, Water};

/// It hands over no whole shapes, so that every piece is counted. Like
/// [`Frozen`](crate::nav::frozen::Frozen), through which trials see it, it has no `contains`.
pub(in crate::nav) struct CountingSurface {
    pub(in crate::nav) island: Arc<Island>,
    /// Only one thread counts, but a surface has to be `Sync`.
    work: AtomicU32,
}

impl CountingSurface {
    pub(in crate::nav) fn new(island: Arc<Island>) -> Self {
        Self { island, work: AtomicU32::new(0) }
    }

    /// The work since this was last asked.
    pub(in crate::nav) fn take(&mut self) -> u32 {
        std::mem::take(self.work.get_mut())
    }

    /// Gravity at a `point` near which it has probably not been asked for yet.
    pub(in crate::nav) fn first_pull(&self, point: Vec3) -> Pull {
        self.counted_pull(point, None, 1)
    }

    /// Gravity at `point`. Smoothing it is paid for by so many `sharers`.
    #[inline]
    fn counted_pull(&self, point: Vec3, held: Option<FieldId>, sharers: u32) -> Pull {
        /// Finding the facets costs as much as taking in so many.
        const OVERHEAD: u32 = 60;
        let pull = self.island.gravity().pull(point, held);
        match pull.field.and_then(|field| self.island.smoothed_facets(field)) {
            Some(facets) => {
                self.add(Work::MeshPull, 1);
                self.add(Work::Smoothing, (facets + OVERHEAD) / sharers);
            }
            None => self.add(Work::Pull, 1),
        }
        pull
    }

    #[inline]
    fn add(&self, work: Work, count: u32) {
        let sum = self.work.load(Ordering::Relaxed).saturating_add(work.units(count));
        self.work.store(sum, Ordering::Relaxed);
    }

    /// Counts the pieces of a `query` that overlap `bounds`. How many more it offers may depend on
    /// the order in which the bodies were added, and the count must not.
    #[inline]
    fn count(
        &self,
        bounds: Aabb,
        visit: &mut dyn FnMut(Piece),
        query: impl FnOnce(&mut dyn FnMut(Piece)),
    ) {
        let mut count = 0;
        query(&mut |piece| {
            count += u32::from(piece.bounds().overlaps(bounds));
            visit(piece);
        });
        self.add(Work::Query, 1);
        self.add(Work::Piece, count);
    }
}

impl Surface for CountingSurface {
    fn pieces(&self, bounds: Aabb, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        self.count(bounds, visit, |visit| self.island.bodies.pieces(bounds, layers, visit));
    }

    fn pieces_near(&self, capsule: Capsule, layers: Layers, visit: &mut dyn FnMut(Piece)) {
        let bodies = &self.island.bodies;
        self.count(capsule.bounds(), visit, |visit| bodies.pieces_near(capsule, layers, visit));
    }

    fn motion(&self, body: BodyId) -> Option<Motion> {
        self.island.bodies.motion(body)
    }

    fn terrain(&self, body: BodyId) -> Terrain {
        self.island.bodies.terrain(body)
    }

    fn water(&self, point: Vec3, up: Vec3, layers: Layers) -> Option<Water> {
        self.add(Work::Ray, 1);
        self.island.bodies.water(point, up, layers)
    }

    fn cast_ray(&self, ray: Ray, layers: Layers) -> Option<Hit> {
        self.add(Work::Ray, 1);
        self.island.bodies.cast_ray(ray, layers)
    }

    fn nearest(&self, point: Vec3, reach: f32, layers: Layers) -> Option<Hit> {
        self.add(Work::Ray, 3);
        self.island.bodies.nearest(point, reach, layers)
    }
}

impl Gravity for CountingSurface {
    fn pull(&self, point: Vec3, held: Option<FieldId>) -> Pull {
        /// Where a trial goes, about one place in so many is new.
        const KNOWN: u32 = 8;
        self.counted_pull(point, held, KNOWN)
    }

    fn field_pose(&self, field: FieldId) -> Option<Pose> {
        self.island.gravity().field_pose(field)
    }
}
