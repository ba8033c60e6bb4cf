//! Walks that are so plain that they need no trial. Most are, and a trial costs ten times as much.

use glam::Vec3;

use super::{Graph, Node, NodeId};
use crate::geometry::{Capsule, Ray};
use crate::gravity::Gravity;
use crate::nav::budget::Work;
use crate::nav::ground_point::{GroundPoint, SKIN};
use crate::surface::{Form, Nearby, Piece, Surface};
use crate::walker::Up;

/// Between ups with a lower cosine, a border of two fields may lie.
const SAME_UP: f32 = 0.9;

/// Open ground may bend until its ups have this cosine, if gravity turns evenly on the way: if
/// the up half way has this cosine with their mean.
const BENT_UP: f32 = 0.7;
const EVEN: f32 = 0.99;

/// The highest bump and the deepest dip of plain ground, in radii of the walker.
const ROUGHNESS: f32 = 0.25;

impl Graph {
    /// Whether both are in the open, on the same gentle ground.
    pub(super) fn is_open_walk(&self, from: &Node, to: &Node) -> bool {
        let turns_evenly = || {
            let up = (from.up + to.up).normalize();
            let middle = from.position.midpoint(to.position) + up * self.profile.config.radius;
            self.surface.pull(middle, None).up().is_some_and(|there| there.dot(up) > EVEN)
        };
        let bend = from.up.dot(to.up);
        from.open
            && to.open
            && self.is_gentle_between(from, to)
            && (bend > SAME_UP || (bend > BENT_UP && turns_evenly()))
    }

    /// Gathers what the walks from `node` to `ends` may meet. Returns whether all of that is
    /// ordinary ground for this walker.
    pub(super) fn gather_walks(&mut self, node: &Node, ends: &[NodeId], near: &mut Nearby) -> bool {
        let config = self.profile.config;
        if config.ring.is_some() || config.up == Up::Surface {
            return false;
        }
        let own = node.ground_point().capsule(&config).bounds();
        let bounds = ends.iter().map(|&end| self.node(end)).fold(own, |all, end| {
            let (travel, other) =
                (end.position - node.position, end.ground_point().capsule(&config));
            all.union(own.swept(travel)).union(other.bounds().swept(-travel))
        });
        let bounds = bounds.grown(ROUGHNESS * config.radius);
        self.tally.look_at(bounds);
        near.gather(&self.surface, bounds, config.layers, |_| true);
        near.pieces().chunk_by(|a, b| a.id.body == b.id.body).all(|pieces| {
            let terrain = self.surface.terrain(pieces[0].id.body);
            let moves = terrain.spring > 0.0 || terrain.conveyor != Vec3::ZERO;
            !(moves || terrain.one_way || terrain.avoid)
        })
    }

    /// Whether the walker's body passes all that is `near`, with even ground under it all the way.
    pub(super) fn is_clear_walk(&mut self, from: &Node, to: &Node, near: &[Piece]) -> bool {
        /// Ups with a higher cosine stand the body alike.
        const PARALLEL: f32 = 0.9999;
        let (travel, bend) = (to.position - from.position, from.up.dot(to.up));
        bend > SAME_UP
            && self.is_gentle_between(from, to)
            && self.passes(from.ground_point(), travel, near)
            && (bend > PARALLEL || self.passes(to.ground_point(), -travel, near))
            && self.is_even_between(from.ground_point(), to.ground_point())
    }

    /// Whether a wall stands within `distance` metres of `node`, along a unit `way`.
    pub(super) fn is_walled(&mut self, node: &Node, way: Vec3, distance: f32) -> bool {
        let config = self.profile.config;
        let ahead =
            Ray::new(node.ground_point().trunk(&config, config.radius).start, way, distance);
        config.up != Up::Surface
            && self.cast(ahead).is_some_and(|hit| {
                !self.is_gentle(hit.face_normal, node.up)
                    && !self.surface.terrain(hit.piece.body).one_way
            })
    }

    fn is_gentle_between(&self, from: &Node, to: &Node) -> bool {
        let travel = to.position - from.position;
        travel.dot(from.up).abs() <= travel.length() * (1.0 - self.steepest * self.steepest).sqrt()
    }

    /// The highest bump that the walker is sure to ride over and stay on the ground, in metres.
    fn roughness(&self) -> f32 {
        let config = &self.profile.config;
        (ROUGHNESS * config.radius).min(config.step_height).min(config.snap_distance)
    }

    fn passes(&mut self, from: GroundPoint, travel: Vec3, near: &[Piece]) -> bool {
        /// A node may touch a wall, so the body has only this share of its width.
        const SLIM: f32 = 0.99;
        let whole = from.capsule(&self.profile.config);
        let start = whole.start + from.up * self.roughness();
        let body = Capsule::new(start, whole.end, SLIM * whole.radius);
        let bounds = body.bounds().swept(travel);
        self.tally.add(Work::Piece, near.len() as u32 / 8);
        near.iter().all(|piece| {
            !piece.bounds().overlaps(bounds) || is_beside_plane(piece, body, travel) || {
                self.tally.add(Work::Piece, 1);
                piece.sweep(body, travel, 1.0).is_none()
            }
        })
    }

    /// Whether dry, gentle ground bears the walker at every spacing of the straight line.
    fn is_even_between(&mut self, from: GroundPoint, to: GroundPoint) -> bool {
        let (config, roughness) = (self.profile.config, self.roughness());
        let count = (from.point.distance(to.point) / self.spacing()).ceil().max(2.0);
        (1..count as u32).map(|index| index as f32 / count).all(|share| {
            let up = (from.up + (to.up - from.up) * share).normalize();
            let center = from.point + (to.point - from.point) * share + up * config.radius;
            self.cast(Ray::new(center, -up, 2.0 * config.radius)).is_some_and(|hit| {
                let water = |_| self.surface.water(hit.point + up * SKIN, up, config.layers);
                self.is_gentle(hit.face_normal, up)
                    && (hit.distance * hit.face_normal.dot(up) - config.radius).abs() <= roughness
                    && config.swim_speed.and_then(water).is_none()
            })
        })
    }
}

/// Whether `body` keeps to one side of the plane of a triangle, all along `travel`.
#[inline]
fn is_beside_plane(piece: &Piece, body: Capsule, travel: Vec3) -> bool {
    let Form::Facet(facet) = &piece.form else { return false };
    let (start, end) = (facet.triangle.height(body.start), facet.triangle.height(body.end));
    let side = 1f32.copysign(start);
    let closing = (-side * facet.triangle.normal.dot(travel)).max(0.0);
    (side * start).min(side * end) - closing > body.radius
}
