//! Eight pieces of a shortlist, each behind a plane. Most queries get no further than the planes.

use fearless_simd::prelude::*;
use glam::{Quat, Vec3};

use super::piece::TOUCHING;
use super::shape::{Placed, rounding};
use super::{Form, Piece, TriMesh};
use crate::frame::Pose;
use crate::geometry::{Approach, Capsule, LANES, LaneSet, Separators, Vec3x8, WideSeparators};

/// Planes stand this far off their pieces besides rounding, in metres. They then hide nothing that
/// an exact test would call a touch, so it never shows which planes a surface led to.
const CLEAR: f32 = 2.0 * TOUCHING;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Batch {
    /// In the world's axes, from the start of the shortlist's region.
    pub(super) separators: Separators,
    /// The lanes that count.
    pub(super) lanes: LaneSet,
    /// The lanes that have a piece in the shortlist. The others are still only triangles of a mesh.
    pub(super) placed: LaneSet,
    /// For each lane, the index of that piece or else of that triangle.
    pub(super) indices: [u32; LANES],
    /// Which of the shortlist's meshes the triangles are of.
    pub(super) mesh: Option<u8>,
}

impl Batch {
    /// Adds a piece, whose `nearest` approach to `region` is known. Returns its lane, which does not
    /// count yet.
    pub(super) fn push(
        &mut self,
        index: usize,
        piece: &Piece,
        nearest: Approach,
        region: Capsule,
    ) -> usize {
        let (lane, normal) = (self.placed.0.count_ones() as usize, nearest.normal);
        let front = |point: Vec3| {
            (point - region.start).dot(normal) + rounding(point, Pose::at(region.start))
        };
        let offset = match &piece.form {
            Form::Facet(facet) => Vec3::from(facet.triangle.corners.map(front)).max_element(),
            Form::Round(round) => front(round.start).max(front(round.end)) + round.radius,
        };
        self.separators.set(lane, normal, offset + CLEAR);
        self.placed.set(lane, true);
        self.indices[lane] = index as u32;
        lane
    }

    /// Whether another piece can be pushed.
    pub(super) fn has_room(&self) -> bool {
        self.mesh.is_none() && self.placed != LaneSet::first(LANES)
    }
}

/// A region as one mesh sees it, so that no triangle need be moved to be judged.
pub(super) struct MeshView<'a> {
    mesh: &'a TriMesh,
    /// Which of the shortlist's meshes that is.
    number: u8,
    rotation: Quat,
    /// In the mesh's frame.
    pub(super) region: Capsule,
    /// How far off a triangle may be once it is placed in the world, in metres.
    error: f32,
}

impl<'a> MeshView<'a> {
    #[inline]
    pub(super) fn new(mesh: &'a TriMesh, number: usize, placed: Placed, region: Capsule) -> Self {
        let (region, error) = placed.local_capsule(region);
        Self { mesh, number: number as u8, rotation: placed.pose.rotation, region, error }
    }

    /// The batch of at most eight `triangles`, unless none of them can reach into the region.
    #[inline(always)]
    pub(super) fn batch<S: Simd>(&self, simd: S, triangles: &[u32]) -> Option<Batch> {
        let (mut corners, mut indices) = ([[[0.0; LANES]; 3]; 3], [0; LANES]);
        for (lane, &index) in (0..LANES).zip(triangles) {
            indices[lane] = index;
            for (corner, point) in
                corners.iter_mut().zip(self.mesh.triangle(index as usize).corners)
            {
                (corner[0][lane], corner[1][lane], corner[2][lane]) = point.into();
            }
        }
        let (start, span) = (Vec3x8::splat(simd, self.region.start), self.region.axis().span());
        let [a, b, c] = &corners;
        let corners = [
            Vec3x8::load(simd, a) - start,
            Vec3x8::load(simd, b) - start,
            Vec3x8::load(simd, c) - start,
        ];
        let mut separators = WideSeparators::of_triangles(simd, corners, span, CLEAR + self.error);
        let heights = separators.height_of_span(Vec3x8::splat(simd, span));
        let lanes = LaneSet::first(triangles.len()).and(heights.simd_le(self.region.radius));
        if lanes == LaneSet::NONE {
            return None;
        }
        if self.rotation != Quat::IDENTITY {
            separators = separators.rotated(simd, self.rotation);
        }
        let (separators, mesh) = (separators.store(), Some(self.number));
        Some(Batch { separators, lanes, placed: LaneSet::NONE, indices, mesh })
    }
}
