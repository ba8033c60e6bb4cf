//! Queries that can see movers.

use glam::Vec3;

use crate::geometry::{Capsule, Ray};
use crate::sort::Sort;
use crate::surface::{Bodies, Except, Hit, Layers, Surface};
use crate::world::Id;

/// Runs queries on a world's ground and movers together.
#[derive(Clone, Copy, Debug)]
pub struct Scope<'a> {
    /// The level.
    pub ground: &'a Bodies,
    /// The [`body`](super::SweptCapsule::body) of each mover, if movers count.
    pub movers: Option<&'a Bodies>,
    /// Only what is in one of these counts.
    pub layers: Layers,
    /// A body or a mover that does not count, nor does the ground that hangs from it.
    pub except: Option<Id>,
}

impl Scope<'_> {
    /// The first thing that `ray` meets.
    pub fn cast_ray(&self, ray: Ray) -> Option<Hit> {
        self.nearer(|surface| surface.cast_ray(ray, self.layers))
    }

    /// The first thing that `capsule` touches as it moves by `travel`.
    pub fn sweep(&self, capsule: Capsule, travel: Vec3) -> Option<Hit> {
        self.nearer(|surface| surface.sweep(capsule, travel, self.layers))
    }

    /// The point that is nearest to `point`, if one is within `reach` metres.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Hit> {
        self.nearer(|surface| surface.nearest(point, reach, self.layers))
    }

    /// All that `capsule` touches or lies in, in the order of their ids.
    pub fn overlapping(&self, capsule: Capsule) -> Vec<Id> {
        let mut found = Vec::new();
        for bodies in self.sets() {
            bodies.overlapping(capsule.bounds(), |id, body| {
                let left_out = self.except.is_some_and(|it| it == id || body.owner == Some(it));
                if left_out || !body.layers.meets(self.layers) {
                    return;
                }
                let mut touches = body.shape.contains(body.motion.now.local_point(capsule.start));
                body.shape.pieces_near(id, body.motion.now, capsule, &mut |piece| {
                    touches = touches || piece.approach(capsule).gap <= 0.0;
                });
                found.extend(touches.then_some(id));
            });
        }
        found.sort_distinct();
        found
    }

    fn sets(&self) -> impl Iterator<Item = &Bodies> {
        std::iter::once(self.ground).chain(self.movers)
    }

    fn nearer(&self, ask: impl Fn(&dyn Surface) -> Option<Hit>) -> Option<Hit> {
        let hits = self.sets().filter_map(|bodies| match self.except {
            Some(id) => ask(&Except::new(bodies, id)),
            None => ask(bodies),
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance).then(a.piece.cmp(&b.piece)))
    }
}
