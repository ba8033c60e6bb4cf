//! Riding a row of flat planks as the curve that they were laid along.
//!
//! A mesh is smoothed when it is prepared, but knows nothing of the body next to it. So when a
//! racer comes on to a flat face, it traces the deck across that face and its two neighbours. If
//! all three bend and twist the same way at about the same rate, the face is an arch between its seams.

use std::cell::Cell;

use glam::{Quat, Vec3};

use super::crease::{Crease, Plane};
use super::curve::{COPLANAR, is_flat};
use super::plank::{FacetPoint, Joint, are_parallel};
use crate::frame::Motion;
use crate::frame::direction::{carry, flatten};
use crate::frame::rotation::rotate;
use crate::surface::Facet;

/// The curve where it passes from one plank to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Seam {
    pub(super) point: Vec3,
    /// The unit direction square to the seam, into the plank.
    pub(super) inward: Vec3,
    /// The normal of the curve there.
    pub(super) up: Vec3,
    /// How far in front of the plank the curve is at `point`, in metres. Where the next plank
    /// stands proud or sunk, the curve passes between the two.
    pub(super) lift: f32,
    /// How fast that grows along the seam, as it does in a twist.
    pub(super) cant: Vec3,
}

/// The curve over one point of a plank.
pub(super) struct Curve {
    pub(super) up: Vec3,
    /// How far in front of the plank it lies, in metres.
    pub(super) bulge: f32,
    /// See [`spread`](super::curve::spread).
    pub(super) spread: Vec3,
}

/// The curve over one plank, which passes through both its seams.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Arch(pub(super) [Seam; 2]);

impl Arch {
    pub(super) fn at(&self, point: Vec3) -> Curve {
        /// Planks that overlap reach this share of their depth past their seams at most.
        const PAST: f32 = 0.25;
        /// Bounds the slope from one lift to the other where a wedge comes to a point.
        const STEEPEST: f32 = 0.5;
        /// Keeps the depth there from being nothing, in metres.
        const SLIVER: f32 = 1e-4;
        let [first, second] = self.0;
        let [near, far] = self.0.map(|seam| (point - seam.point).dot(seam.inward));
        let [from, to] = self.0.map(|seam| seam.lift + (point - seam.point).dot(seam.cant));
        let depth = (near + far).max(SLIVER);
        let share = (near / depth).clamp(-PAST, 1.0 + PAST);
        let bend: f32 = self.0.iter().map(|seam| -seam.up.dot(seam.inward)).sum();
        let slope = ((to - from) / depth).clamp(-STEEPEST, STEEPEST);
        let up = first.up.lerp(second.up, share) - (first.inward - second.inward) * (0.5 * slope);
        Curve {
            up: up.normalize_or(first.up),
            bulge: 0.5 * share * (1.0 - share) * depth * bend + from + share * (to - from),
            spread: (second.cant - first.cant) * (slope / depth),
        }
    }

    /// Whether `point` is on its plank, or no further past a seam than the plank is deep.
    fn covers(&self, point: Vec3) -> bool {
        let [near, far] = self.0.map(|seam| (point - seam.point).dot(seam.inward));
        near.min(far) + near + far >= 0.0
    }

    pub(super) fn twists(&self) -> bool {
        self.0[0].cant.distance_squared(self.0[1].cant) >= COPLANAR
    }

    pub(super) fn carried(self, motion: Motion, turn: Quat) -> Self {
        Self(self.0.map(|Seam { point, inward, up, lift, cant }| Seam {
            point: motion.carry(point),
            inward: rotate(turn, inward),
            up: rotate(turn, up),
            lift,
            cant: rotate(turn, cant),
        }))
    }

    pub(super) fn moved(self, offset: Vec3) -> Self {
        Self(self.0.map(|seam| Seam { point: seam.point + offset, ..seam }))
    }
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
        self.recall(face)?.get()?.arch
    }

    #[inline]
    fn recall(&self, face: Vec3) -> Option<&Cell<Option<Traced>>> {
        let is_same = |traced: Traced| traced.face.distance_squared(face) < COPLANAR;
        self.traced.iter().find(|cell| cell.get().is_some_and(is_same))
    }

    /// The arch of a flat face, which a racer comes on to from one with the normal `before`.
    pub(super) fn of(&self, facet: &Facet, plane: Plane, before: Vec3) -> Option<Arch> {
        let cell = self.recall(plane.normal);
        // A face further on may have the same normal, but it has not the same arch.
        if let Some(Traced { arch, .. }) = cell.and_then(Cell::get)
            && arch.is_none_or(|arch| arch.covers(plane.point))
        {
            return arch;
        }
        let arch = self.find(FacetPoint { facet: *facet, plane }, before);
        match cell {
            Some(cell) => cell.set(Some(Traced { face: plane.normal, arch })),
            None => self.note(plane.normal, arch),
        }
        arch
    }

    /// Like [`of`](Self::of), but traces it anew and does not remember it.
    pub(super) fn find(&self, spot: FacetPoint, before: Vec3) -> Option<Arch> {
        // A long stride may end within a thin plank, and see its underside.
        let top = self.crease.deck_at(spot.plane.point, spot.plane.normal);
        let spot =
            top.filter(|top| are_parallel(top.plane.normal, spot.plane.normal)).unwrap_or(spot);
        let FacetPoint { facet, plane } = spot;
        let edges = facet.triangle.edges().into_iter().zip(facet.hard).filter(|(_, hard)| *hard);
        let across_edges = edges.map(|(edge, _)| edge.span().cross(plane.normal));
        std::iter::once(flatten(before, plane.normal))
            .filter(|way| way.length_squared() >= COPLANAR)
            .chain(across_edges)
            .find_map(|way| self.trace(spot, way.normalize_or_zero()))
    }

    fn trace(&self, spot: FacetPoint, way: Vec3) -> Option<Arch> {
        let ahead = self.crease.joint(spot, way)?;
        let behind = self.crease.joint(spot, -ahead.outward)?;
        let depth = (ahead.point - behind.point).dot(ahead.outward);
        // The joints are traced in opposite directions, so a steady curve gives them opposite turns.
        if depth <= 0.0 || ahead.turn.dot(behind.turn) >= 0.0 {
            return None;
        }
        let [(first, goes_on), (second, goes_back)] = [(ahead, behind), (behind, ahead)]
            .map(|(joint, other)| self.seam(spot.plane.normal, depth, &joint, other.turn.length()));
        (goes_on || goes_back).then_some(Arch([first, second]))
    }

    /// The seam at one `joint` of a plank, and whether the curve goes on beyond it.
    fn seam(&self, face: Vec3, depth: f32, joint: &Joint, other_turn: f32) -> (Seam, bool) {
        /// Where a straight meets a circle, the deck bends at most half as fast as on that circle.
        const SAME_CURVE: f32 = 0.6;
        let Joint { point, outward, turn, beyond } = *joint;
        let (FacetPoint { facet, plane }, along) = (beyond, face.cross(outward));
        let seam = |up: Vec3, share_of_next: f32| Seam {
            point,
            inward: -outward,
            up: up.normalize_or(plane.normal),
            lift: share_of_next * beyond.rise(point, face),
            cant: along * (share_of_next * beyond.slope(along, face)),
        };
        let as_next =
            seam(facet.smooth_normal(point) * plane.normal.dot(facet.triangle.normal), 1.0);
        let onward = carry(outward, face, plane.normal);
        let far = self.crease.joint(beyond, onward);
        let Some(far) = far.filter(|far| far.turn.dot(turn) > 0.0) else { return (as_next, false) };
        let next_depth = (far.point - point).dot(onward);
        let rate = 2.0 * turn.length() / (depth + next_depth);
        let goes_on = rate * next_depth >= SAME_CURVE * far.turn.length();
        if !is_flat(&facet) || next_depth <= 0.0 || rate * depth < SAME_CURVE * other_turn {
            return (as_next, goes_on);
        }
        let share = depth / (depth + next_depth);
        (seam(face.lerp(plane.normal, share), share), goes_on)
    }
}
