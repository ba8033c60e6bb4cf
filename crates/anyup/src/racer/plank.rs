//! Following a flat plank to the joint where the next one takes over, whatever bodies they are.

use glam::Vec3;

use super::crease::{Crease, Plane};
use super::curve::COPLANAR;
use crate::frame::direction::{carry, flatten};
use crate::geometry::{Aabb, Ray, Segment};
use crate::surface::{Facet, Form, PieceId};

/// How far past an edge the next face is looked for, in overhangs.
pub(super) const JUST_PAST: f32 = 0.05;

/// A place on a facet, and the normal of its face on the racer's side.
#[derive(Clone, Copy)]
pub(super) struct FacetPoint {
    pub(super) facet: Facet,
    pub(super) plane: Plane,
}

/// The line across a plank at which the next one takes over.
#[derive(Clone, Copy)]
pub(super) struct Joint {
    /// A point of the line, in the plank's plane.
    pub(super) point: Vec3,
    /// The unit direction square to the line, out of the plank.
    pub(super) outward: Vec3,
    /// The axis of the turn to the next plank, times its sine. It lies along the line where the
    /// deck bends, and across that where it twists.
    pub(super) turn: Vec3,
    pub(super) beyond: FacetPoint,
}

/// The real edge of a plank.
struct Rim {
    edge: Segment,
    /// The unit direction square to it, out of the plank.
    outward: Vec3,
    /// How far the plank's last triangle reaches back from it, in metres.
    depth: f32,
    beyond: Option<FacetPoint>,
}

impl FacetPoint {
    /// How far its plane stands over `point`, along the unit `up`.
    pub(super) fn rise(&self, point: Vec3, up: Vec3) -> f32 {
        -self.plane.height(point) / self.plane.normal.dot(up)
    }

    /// How fast that grows along the unit `way`.
    pub(super) fn slope(&self, way: Vec3, up: Vec3) -> f32 {
        -self.plane.normal.dot(way) / self.plane.normal.dot(up)
    }
}

impl Crease<'_> {
    /// The joint that lies along the unit `way` from `start`, unless that is a step all the way across.
    ///
    /// Planks may overlap or leave a crack. At a bend, their joint is where their planes meet. In a
    /// twist the planes meet along the road, so it is halfway between their edges.
    pub(super) fn joint(self, start: FacetPoint, way: Vec3) -> Option<Joint> {
        /// Two edges whose directions are within this cosine (37°) are the sides of one joint.
        const FACING: f32 = 0.8;
        let (face, rim) = (start.plane.normal, self.rim(start, way)?);
        let (beyond, middle) = (rim.beyond?, rim.edge.start + 0.5 * rim.edge.span());
        let overlap = |back: &Rim| (back.edge.start - middle).dot(back.outward);
        let back = (self.rim(beyond, -carry(rim.outward, face, beyond.plane.normal)))
            .filter(|back| -back.outward.dot(rim.outward) > FACING && overlap(back) < rim.depth);
        let (outward, [from, to]) = match &back {
            Some(back) => (
                flatten(rim.outward - back.outward, face).normalize(),
                [-overlap(back).max(0.0), -overlap(back).min(0.0)],
            ),
            None => (rim.outward, [-0.5 * rim.depth, 0.5 * rim.depth]),
        };
        let [bend, twist] = [outward, face.cross(outward)].map(|way| beyond.slope(way, face));
        let past = (twist * twist * 0.5 * (from + to) - bend * beyond.rise(middle, face))
            / (bend * bend + twist * twist);
        let middle = middle + outward * past.max(from).min(to);
        let least_lip =
            beyond.rise(middle, face).abs() - 0.5 * twist.abs() * rim.edge.span().length();
        let point = middle + flatten(flatten(beyond.plane.point - middle, face), outward);
        let joint = Joint { point, outward, turn: face.cross(beyond.plane.normal), beyond };
        (least_lip <= self.config.kerb()).then_some(joint)
    }

    /// Follows the plane of `start` along the unit `way`, to where the deck turns or ends.
    fn rim(self, start: FacetPoint, way: Vec3) -> Option<Rim> {
        /// A plane of more triangles than this is no plank.
        const MOST_FACETS: usize = 12;
        let (face, mut spot) = (start.plane.normal, start);
        for _ in 0..MOST_FACETS {
            let triangle = spot.facet.triangle;
            let exit = triangle.exit(spot.plane.point, way)?;
            // It looks just past the edge, and then past a crack.
            let beyond = [JUST_PAST, 1.0, 2.0]
                .into_iter()
                .find_map(|step| self.deck_at(exit + way * (step * self.config.overhang()), face));
            match beyond {
                Some(next) if are_parallel(next.plane.normal, face) => spot = next,
                _ => {
                    let apex = triangle.weights(exit).abs().min_position();
                    let edge = triangle.edges()[(apex + 1) % 3];
                    let outward = edge.span().cross(triangle.normal).try_normalize()?;
                    let depth = (edge.start - triangle.corners[apex]).dot(outward);
                    return Some(Rim { edge, outward, depth, beyond });
                }
            }
        }
        None
    }

    /// The topmost facet at or over `point` that faces `up`, even if it is buried. With none, it is
    /// the topmost within a hover height, if that joins one that faces `up`.
    pub(super) fn deck_at(self, point: Vec3, up: Vec3) -> Option<FacetPoint> {
        let Self { config, surface, .. } = self;
        let (hover, level) = (config.hover_height, JUST_PAST * config.overhang());
        let ray = Ray::new(point + up * hover, -up, 2.0 * hover);
        let mut best: Option<((bool, f32, PieceId), Facet)> = None;
        surface.pieces(Aabb::of([ray.origin, ray.at(ray.length)]), config.layers, &mut |piece| {
            if let Form::Facet(facet) = piece.form
                && let Some(distance) = facet.triangle.cast(ray)
            {
                let is_own = distance < hover + level && are_parallel(facet.triangle.normal, up);
                let rank = (!is_own, distance, piece.id);
                if best.is_none_or(|(other, _)| rank < other) {
                    best = Some((rank, facet));
                }
            }
        });
        let ((_, distance, _), facet) = best?;
        let normal = facet.triangle.normal * 1f32.copysign(facet.triangle.normal.dot(up));
        let plane = Plane { point: ray.at(distance), normal };
        self.joins(normal, up).then_some(FacetPoint { facet, plane })
    }
}

pub(super) fn are_parallel(normal: Vec3, other: Vec3) -> bool {
    flatten(normal, other).length_squared() < COPLANAR
}
