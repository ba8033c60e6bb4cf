//! Eight pieces of a shortlist, each behind a plane. Most queries get no further than the planes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::{Quat, Vec3};

use super::piece::TOUCHING;
use super::shape::{Placed, rounding};
use super::{BodyId, Form, Piece, TriMesh};
use crate::frame::Pose;
use crate::geometry::{
    Capsule, ClosestPoint, LANES, LaneSet, Prisms, Separators, Vec3x8, WideSeparators,
};

/// The margin between a piece and its plane besides rounding, in metres. It is above the tolerance
/// of a touch, so culling never changes a result.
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
        nearest: ClosestPoint,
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

/// At most eight triangles of a mesh, in registers.
pub(super) struct Triangles<S: Simd> {
    pub(super) indices: [u32; LANES],
    pub(super) corners: [Vec3x8<S>; 3],
    pub(super) normals: Vec3x8<S>,
}

/// The `triangles` of `mesh` with these indices, measured from `origin`.
#[inline(always)]
pub(super) fn load_triangles<S: Simd>(
    simd: S,
    mesh: &TriMesh,
    triangles: &[u32],
    origin: Vec3,
) -> Triangles<S> {
    let (mut corners, mut normals) = ([[[0.0; LANES]; 3]; 3], [[0.0; LANES]; 3]);
    let mut indices = [0; LANES];
    for (lane, &index) in (0..LANES).zip(triangles) {
        let triangle = mesh.triangle(index as usize);
        indices[lane] = index;
        (normals[0][lane], normals[1][lane], normals[2][lane]) = triangle.normal.into();
        for (corner, point) in corners.iter_mut().zip(triangle.corners) {
            (corner[0][lane], corner[1][lane], corner[2][lane]) = point.into();
        }
    }
    let ([a, b, c], origin) = (&corners, Vec3x8::splat(simd, origin));
    let corners = [
        Vec3x8::load(simd, a) - origin,
        Vec3x8::load(simd, b) - origin,
        Vec3x8::load(simd, c) - origin,
    ];
    Triangles { indices, corners, normals: Vec3x8::load(simd, &normals) }
}

/// A region as one mesh sees it, so that no triangle need be moved to be judged.
pub(super) struct MeshView<'a> {
    pub(super) mesh: &'a TriMesh,
    pub(super) body: BodyId,
    /// Which of the shortlist's meshes that is.
    number: u8,
    /// The mesh's rotation, if it has one.
    rotation: Option<Quat>,
    /// In the mesh's frame.
    pub(super) region: Capsule,
    /// How far a plane stands off its triangle, in metres. That covers placing it in the world.
    margin: f32,
}

impl<'a> MeshView<'a> {
    #[inline(always)]
    pub(super) fn new(mesh: &'a TriMesh, number: usize, placed: Placed, region: Capsule) -> Self {
        let (region, error) = placed.local_capsule(region);
        let rotation = Some(placed.pose.rotation).filter(|&it| it != Quat::IDENTITY);
        let (body, number) = (placed.body, number as u8);
        Self { mesh, body, number, rotation, region, margin: CLEAR + error }
    }

    /// Adds the triangles in the region to `batches`, by a search of the mesh's tree.
    pub(super) fn search(&self, batches: &mut Vec<Batch>) {
        let (start, span) = (self.region.start, self.region.axis().span());
        self.mesh.bvh().near(self.region, |triangles| {
            dispatch!(Level::new(), simd => for triangles in triangles.chunks(LANES) {
                let Triangles { indices, corners, .. } =
                    load_triangles(simd, self.mesh, triangles, start);
                let separators = WideSeparators::of_triangles(simd, corners, span, self.margin);
                self.add_batch(simd, separators, LaneSet::first(triangles.len()), indices, batches);
            });
        });
    }

    /// The planes of triangles that are kept as `prisms`, which are measured from `origin`.
    #[inline(always)]
    pub(super) fn separators_of<S: Simd>(
        &self,
        simd: S,
        prisms: &Prisms,
        origin: Vec3,
    ) -> WideSeparators<S> {
        prisms.separators(simd, self.region.start - origin, self.region.axis().span(), self.margin)
    }

    /// Adds those triangles in `lanes` that may reach into the region to `batches`, and returns them.
    #[inline(always)]
    pub(super) fn add_batch<S: Simd>(
        &self,
        simd: S,
        mut separators: WideSeparators<S>,
        lanes: LaneSet,
        indices: [u32; LANES],
        batches: &mut Vec<Batch>,
    ) -> LaneSet {
        let heights = separators.height_of_span(Vec3x8::splat(simd, self.region.axis().span()));
        let lanes = lanes.and(heights.simd_le(self.region.radius));
        if lanes == LaneSet::NONE {
            return lanes;
        }
        if let Some(rotation) = self.rotation {
            separators = separators.rotated(simd, rotation);
        }
        let (separators, mesh) = (separators.store(), Some(self.number));
        batches.push(Batch { separators, lanes, placed: LaneSet::NONE, indices, mesh });
        lanes
    }
}
