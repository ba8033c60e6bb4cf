//! Riding a row of flat planks as the curve that they were laid along.
//!
//! A mesh is smoothed when it is prepared, but knows nothing of the body next to it. So when a
//! racer comes on to a flat face, it traces the deck across that face and its two neighbours. If
//! all three bend the same way at about the same rate, the face is an arch between its seams.

use std::cell::Cell;

use glam::{Quat, Vec3};

use super::crease::{Crease, Plane};
use super::curve::{COPLANAR, is_flat};
use crate::frame::Motion;
use crate::frame::direction::{carry, flatten};
use crate::frame::rotation::rotate;
use crate::geometry::{Aabb, Ray};
use crate::surface::{Facet, Form, PieceId};

/// Where a plank's plane meets that of the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Seam {
    pub(super) point: Vec3,
    /// The unit direction square to the seam, into the plank.
    pub(super) inward: Vec3,
    /// The normal of the curve there.
    pub(super) up: Vec3,
}

/// The curve over one plank, which passes through both its seams.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Arch(pub(super) [Seam; 2]);

impl Arch {
    /// The curve's normal over a `point` of the plank, and how far in front of that it lies.
    pub(super) fn at(&self, point: Vec3) -> (Vec3, f32) {
        /// Planks that overlap reach this share of their depth past their seams at most.
        const PAST: f32 = 0.25;
        let [near, far] = self.0.map(|seam| (point - seam.point).dot(seam.inward));
        let share = (near / (near + far).max(f32::MIN_POSITIVE)).clamp(-PAST, 1.0 + PAST);
        let turn: f32 = self.0.iter().map(|seam| -seam.up.dot(seam.inward)).sum();
        let up = self.0[0].up.lerp(self.0[1].up, share).normalize_or(self.0[0].up);
        (up, 0.5 * share * (1.0 - share) * (near + far) * turn)
    }

    pub(super) fn carried(self, motion: Motion, turn: Quat) -> Self {
        Self(self.0.map(|Seam { point, inward, up }| Seam {
            point: motion.carry(point),
            inward: rotate(turn, inward),
            up: rotate(turn, up),
        }))
    }

    pub(super) fn moved(self, offset: Vec3) -> Self {
        Self(self.0.map(|seam| Seam { point: seam.point + offset, ..seam }))
    }
}

/// A place on a facet, and the normal of its face on the racer's side.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) facet: Facet,
    pub(super) plane: Plane,
}

/// Where a plane ends.
#[derive(Clone, Copy)]
struct End {
    seam: Vec3,
    /// The unit direction square to the seam, out of the plane.
    outward: Vec3,
    /// The sine of the bend there; positive where it is hollow.
    bend: f32,
    /// How far the seam is from the plank's real edge, in metres.
    slip: f32,
    beyond: Spot,
}

/// A face that has been traced, by its normal.
#[derive(Clone, Copy)]
struct Traced {
    face: Vec3,
    arch: Option<Arch>,
}

/// Traces faces, and remembers the last few within one tick.
pub(super) struct Arches<'a> {
    crease: Crease<'a>,
    traced: [Cell<Option<Traced>>; 3],
    oldest: Cell<usize>,
}

impl<'a> Arches<'a> {
    pub(super) fn new(crease: Crease<'a>) -> Self {
        Self { crease, traced: Default::default(), oldest: Cell::new(0) }
    }

    /// Takes it as known that the face with this normal has this `arch`.
    pub(super) fn note(&self, face: Vec3, arch: Option<Arch>) {
        let oldest = self.oldest.replace((self.oldest.get() + 1) % self.traced.len());
        self.traced[oldest].set(Some(Traced { face, arch }));
    }

    /// The arch of the face with this normal, if that has been traced and has one.
    pub(super) fn known(&self, face: Vec3) -> Option<Arch> {
        self.recall(face)?.arch
    }

    #[inline]
    fn recall(&self, face: Vec3) -> Option<Traced> {
        let mut traced = self.traced.iter().filter_map(Cell::get);
        traced.find(|traced| traced.face.distance_squared(face) < COPLANAR)
    }

    /// The arch of a flat face, which a racer comes on to from one with the normal `before`.
    pub(super) fn of(&self, facet: &Facet, plane: Plane, before: Vec3) -> Option<Arch> {
        if let Some(traced) = self.recall(plane.normal) {
            return traced.arch;
        }
        let edges = facet.triangle.edges().into_iter().zip(facet.hard).filter(|(_, hard)| *hard);
        let across_edges = edges.map(|(edge, _)| edge.span().cross(plane.normal));
        let arch = std::iter::once(flatten(before, plane.normal))
            .filter(|way| way.length_squared() >= COPLANAR)
            .chain(across_edges)
            .find_map(|way| self.trace(Spot { facet: *facet, plane }, way.normalize_or_zero()));
        self.note(plane.normal, arch);
        arch
    }

    fn trace(&self, spot: Spot, way: Vec3) -> Option<Arch> {
        let ahead = self.end(spot, way)?;
        let behind = self.end(spot, -ahead.outward).filter(|end| end.bend * ahead.bend > 0.0)?;
        let depth = (ahead.seam - behind.seam).dot(ahead.outward);
        if ahead.slip.max(behind.slip) >= 0.5 * depth {
            return None;
        }
        let [(first, goes_on), (second, goes_back)] = [(ahead, behind), (behind, ahead)]
            .map(|(end, other)| self.seam(spot.plane.normal, depth, &end, other.bend));
        (goes_on || goes_back).then_some(Arch([first, second]))
    }

    /// The seam at one `end` of a plank, and whether the curve goes on beyond it.
    fn seam(&self, face: Vec3, depth: f32, end: &End, other_bend: f32) -> (Seam, bool) {
        /// Where a straight meets a circle, the deck bends at most half as fast as on that circle.
        const SAME_CURVE: f32 = 0.6;
        let (Spot { facet, plane }, inward) = (end.beyond, -end.outward);
        let smooth = facet.smooth_normal(end.seam) * plane.normal.dot(facet.triangle.normal);
        let mut seam = Seam { point: end.seam, inward, up: smooth.normalize_or(plane.normal) };
        let onward = carry(end.outward, face, plane.normal);
        let far = is_flat(&facet).then(|| self.end(end.beyond, onward)).flatten();
        let Some(far) = far.filter(|far| far.bend * end.bend > 0.0) else { return (seam, false) };
        let next_depth = (far.seam - end.seam).dot(onward);
        let rate = 2.0 * end.bend.abs() / (depth + next_depth);
        if next_depth > 0.0 && rate * depth >= SAME_CURVE * other_bend.abs() {
            seam.up = (face * next_depth + plane.normal * depth).normalize();
        }
        (seam, rate * next_depth >= SAME_CURVE * far.bend.abs())
    }

    /// Follows the plane of `start` along the unit `way`, to where the deck bends.
    fn end(&self, start: Spot, way: Vec3) -> Option<End> {
        /// A plane of more triangles than this is no plank.
        const MOST_FACETS: usize = 12;
        let (face, config) = (start.plane.normal, self.crease.config);
        let mut spot = start;
        for _ in 0..MOST_FACETS {
            let edge = spot.facet.triangle.exit(spot.plane.point, way)?;
            // It looks just past the edge, and then past a crack.
            let mut steps = [0.05, 1.0, 2.0].into_iter().map(|step| step * config.overhang());
            spot = steps.find_map(|step| self.deck_at(edge + way * step, face))?;
            let lean = flatten(spot.plane.normal, face);
            if lean.length_squared() >= COPLANAR {
                let past = -spot.plane.height(edge) / way.dot(spot.plane.normal);
                let outward = lean.normalize() * 1f32.copysign(lean.dot(way));
                let (seam, bend) = (edge + way * past, -lean.dot(outward));
                let end = End { seam, outward, bend, slip: past.abs(), beyond: spot };
                return past.is_finite().then_some(end);
            }
        }
        None
    }

    /// The topmost facet within a hover height of `point`, if it joins one that faces `up`.
    fn deck_at(&self, point: Vec3, up: Vec3) -> Option<Spot> {
        let Crease { config, surface, .. } = self.crease;
        let ray = Ray::new(point + up * config.hover_height, -up, 2.0 * config.hover_height);
        let mut top: Option<(f32, PieceId, Facet)> = None;
        surface.pieces(Aabb::of([ray.origin, ray.at(ray.length)]), config.layers, &mut |piece| {
            if let Form::Facet(facet) = piece.form
                && let Some(distance) = facet.triangle.cast(ray)
                && top.is_none_or(|(nearest, id, _)| (distance, piece.id) < (nearest, id))
            {
                top = Some((distance, piece.id, facet));
            }
        });
        let (distance, _, facet) = top?;
        let normal = facet.triangle.normal * 1f32.copysign(facet.triangle.normal.dot(up));
        let plane = Plane { point: ray.at(distance), normal };
        self.crease.joins(normal, up).then_some(Spot { facet, plane })
    }
}
