//! Volumes of water.

use super::best::Best;
use super::shape::Placed;
use super::{Body, BodyId, Layers, Surface};
use crate::geometry::Ray;

/// The water that a point is in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Water {
    /// The body that holds the point.
    pub body: BodyId,
    /// How far the water's surface is above the point, in metres.
    pub depth: f32,
}

impl Water {
    /// The water of `body`, at `depth` metres under its surface.
    pub const fn new(body: BodyId, depth: f32) -> Self {
        Self { body, depth }
    }

    /// The water at the origin of the `upward` ray. `bodies_along` visits those that a ray may
    /// meet. Volumes that are stacked on each other are one sea.
    pub(super) fn over(
        surface: &dyn Surface,
        upward: Ray,
        layers: Layers,
        bodies_along: impl Fn(Ray, &mut dyn FnMut(BodyId, &Body)),
    ) -> Option<Self> {
        /// A sea of more volumes than this counts as ending with the last of them.
        const MOST_STACKED: usize = 8;
        let deepest_at = |distance: f32| {
            let (ray, mut deepest) = (Ray { origin: upward.at(distance), ..upward }, None::<Self>);
            bodies_along(ray, &mut |id, body| {
                if body.terrain.water
                    && body.layers.meets(layers)
                    && let Some(depth) = depth_in(body, ray)
                    && is_open_to(body, Ray { length: depth, ..ray }, surface, layers)
                    && deepest.is_none_or(|other| (depth, other.body) > (other.depth, id))
                {
                    deepest = Some(Self::new(id, depth));
                }
            });
            deepest
        };
        let mut water = deepest_at(0.0)?;
        for _ in 1..MOST_STACKED {
            let past = just_past(upward, water.depth);
            let Some(above) = deepest_at(past) else { break };
            water.depth = past + above.depth;
        }
        Some(water)
    }
}

/// How far `ray` goes in `body` before it leaves, if it starts inside. A point is inside a mesh
/// that lies over it an odd number of times, so the winding does not matter.
fn depth_in(body: &Body, ray: Ray) -> Option<f32> {
    /// Layers of a mesh beyond this many are not counted.
    const MOST_CROSSINGS: usize = 32;
    let pose = body.motion.now;
    if let Some(round) = body.shape.as_capsule().map(|round| round.placed(pose)) {
        let outside = 2.0 * round.radius + round.start.distance(round.end);
        let back = Ray::new(ray.at(outside), -ray.direction, outside);
        let is_inside = body.shape.contains(pose.local_point(ray.origin));
        return round.cast(back).filter(|_| is_inside).map(|distance| outside - distance);
    }
    let crossing_from = |distance: f32| {
        let mut best = Best::within(ray.length);
        let placed = Placed { shape: &body.shape, body: BodyId::default(), pose };
        placed.cast(Ray { origin: ray.at(distance), ..ray }, &mut best);
        best.hit().map(|hit| distance + hit.distance)
    };
    let first = crossing_from(0.0)?;
    let crossings = std::iter::successors(Some(first), |&last| crossing_from(just_past(ray, last)));
    (crossings.take(MOST_CROSSINGS).count() % 2 == 1).then_some(first)
}

/// Whether the water of `body` reaches down to the start of `ray`, which ends on its surface. A
/// flat sheet has no volume of its own, and fills what is below it as far as the first solid.
fn is_open_to(body: &Body, ray: Ray, surface: &dyn Surface, layers: Layers) -> bool {
    let local = body.motion.now.local_point(ray.origin);
    body.shape.bounds().contains(local) || surface.cast_ray(ray, layers).is_none()
}

/// A distance along `ray` that is clear of the face at `distance`, whatever the rounding.
fn just_past(ray: Ray, distance: f32) -> f32 {
    distance + 1e-3 + 32.0 * f32::EPSILON * (distance + ray.origin.length())
}
