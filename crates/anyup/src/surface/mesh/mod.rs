//! Triangle meshes, cleaned and prepared once.

mod clean;
mod faces;
mod groups;
mod primitives;
mod smooth;
mod stitch;
mod store;
mod topology;
mod twists;
mod winding;

use std::borrow::Cow;

use glam::Vec3;

use super::Facet;
use crate::config::{Config, ConfigError, settings};
use crate::geometry::{Aabb, PackedBvh, Triangle};
use clean::Welded;
use faces::Faces;
use store::Store;
use topology::Topology;

settings! {
    /// How a mesh is prepared.
    pub struct MeshConfig {
        /// The sharpest bend between two faces that still counts as one curve, in degrees.
        crease_angle: f32 = 30.0 => 0.0..=89.0,
        /// The widest crack between two rims that is stitched shut, in metres. Small triangles
        /// allow less, so that none is bent out of shape. A wider crack is left open.
        crack_width: f32 = 0.01 => 0.0..=1.0,
    }
}

/// What was found, and mended, while a mesh was prepared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MeshReport {
    /// Vertices that were merged into another at the same place.
    pub welded_vertices: usize,
    /// Vertices that were moved on to another to shut a crack.
    pub stitched_vertices: usize,
    /// Triangles with no area, which were dropped.
    pub degenerate_triangles: usize,
    /// Repeats of another triangle, which were dropped.
    pub doubled_triangles: usize,
    /// Triangles that were wound against their neighbours, and were turned over.
    pub flipped_triangles: usize,
    /// Edges with a triangle on one side only: rims, holes and cracks too wide to stitch.
    pub open_edges: usize,
}

/// Why triangles could not be made into a mesh.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// A triangle names a vertex that is not there.
    #[error("triangle {triangle} uses vertex {vertex}, but there are only {vertices} vertices")]
    MissingVertex {
        /// The triangle's index.
        triangle: usize,
        /// The index that it uses.
        vertex: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// A vertex is NaN or infinite.
    #[error("vertex {vertex} is not at a finite position")]
    NotFinite {
        /// The vertex's index.
        vertex: u32,
    },
    /// A setting is out of range.
    #[error(transparent)]
    Config(#[from] ConfigError),
}

/// A mesh that is ready to be stood on: welded, smoothed and indexed.
///
/// It needs no normals and no particular winding, and need not be closed. Bake any scale into the
/// positions.
///
/// ```
/// use anyup::{glam::Vec3, surface::TriMesh};
///
/// // Two halves of a floor, a millimetre apart and wound against each other.
/// let half = [Vec3::ZERO, Vec3::X, Vec3::Z];
/// let other = [Vec3::X, Vec3::Z, Vec3::X + Vec3::Z].map(|corner| corner + Vec3::X * 0.001);
/// let floor = TriMesh::new(&[half, other].concat(), &[[0, 1, 2], [3, 4, 5]])?;
/// assert_eq!((floor.report().open_edges, floor.report().flipped_triangles), (4, 1));
/// # Ok::<(), anyup::surface::MeshError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct TriMesh {
    store: Store,
    /// For each facet, its corners as indices into the positions given.
    sources: Vec<[u32; 3]>,
    bvh: PackedBvh,
    report: MeshReport,
    config: MeshConfig,
    fingerprint: u64,
}

impl TriMesh {
    /// Prepares `triangles`, which index `positions`.
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self, MeshError> {
        Self::with_config(positions, triangles, MeshConfig::default())
    }

    /// Like [`new`](Self::new), with settings of your own.
    pub fn with_config(
        positions: &[Vec3],
        triangles: &[[u32; 3]],
        config: MeshConfig,
    ) -> Result<Self, MeshError> {
        Self::prepare(positions.into(), triangles.into(), config)
    }

    /// Like [`with_config`](Self::with_config), but it frees each list as soon as it has read it.
    /// That lowers the peak of memory while a large level loads.
    pub fn from_vecs(
        positions: Vec<Vec3>,
        triangles: Vec<[u32; 3]>,
        config: MeshConfig,
    ) -> Result<Self, MeshError> {
        Self::prepare(positions.into(), triangles.into(), config)
    }

    /// Each part of the work frees what it needed before the next begins.
    fn prepare(
        positions: Cow<[Vec3]>,
        triangles: Cow<[[u32; 3]]>,
        config: MeshConfig,
    ) -> Result<Self, MeshError> {
        config.validate()?;
        clean::check(&positions, &triangles)?;
        let mut report = MeshReport::default();
        let Welded { places, mut vertices } = clean::weld(&positions, &mut report);
        drop(positions);

        let connect = |vertices: &[u32], report: &mut MeshReport| {
            let faces = clean::faces(&places, vertices, &triangles, report);
            let topology = Topology::of(&faces, config, report);
            (faces, topology)
        };
        let (mut faces, mut topology) = connect(&vertices, &mut report);
        report.stitched_vertices = stitch::cracks(&faces, &topology, config, &mut vertices);
        if report.stitched_vertices > 0 {
            drop((faces, topology));
            (faces, topology) = connect(&vertices, &mut report);
        }
        drop((vertices, triangles));

        report.flipped_triangles = winding::orient(&mut faces, &mut topology);
        let smoothed = smooth::smooth(&faces, &topology);
        drop(topology);

        let Faces { list, sources, .. } = faces;
        let store = Store::new(&places, list, smoothed);
        drop(places);

        let bvh = PackedBvh::new(store.len(), &|index| store.triangle(index).bounds());
        Ok(Self { fingerprint: store.fingerprint(), store, sources, bvh, report, config })
    }

    /// The corners of each triangle that was kept, in the order of their [`PieceId::index`](super::PieceId::index).
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> {
        (0..self.store.len()).map(|index| self.triangle(index).corners)
    }

    /// The smooth normal at each corner of [`triangles`](Self::triangles), for drawing.
    pub fn normals(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> {
        self.facets().map(|facet| facet.normals)
    }

    /// The least box that holds it.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.bvh.bounds()
    }

    /// What was found while it was prepared.
    pub fn report(&self) -> MeshReport {
        self.report
    }

    /// The settings that it was prepared with.
    pub fn config(&self) -> MeshConfig {
        self.config
    }

    /// Every facet, in the order of their indices.
    pub(crate) fn facets(&self) -> impl ExactSizeIterator<Item = Facet> {
        (0..self.store.len()).map(|index| self.facet(index))
    }

    #[inline(always)]
    pub(crate) fn facet(&self, index: usize) -> Facet {
        self.store.facet(index)
    }

    /// Where the corners of a facet are kept.
    #[inline(always)]
    pub(crate) fn vertex_indices(&self, index: usize) -> [u32; 3] {
        self.store.vertex_indices(index)
    }

    /// Asks for the memory of a facet, apart from its corners.
    #[inline(always)]
    pub(crate) fn prefetch_face(&self, index: usize) {
        self.store.prefetch_face(index);
    }

    /// Asks for the memory of the corners with these [`vertex_indices`](Self::vertex_indices).
    #[inline(always)]
    pub(crate) fn prefetch_vertices(&self, indices: [u32; 3]) {
        self.store.prefetch_vertices(indices);
    }

    /// The triangle of a facet, which is quicker to get than all of it.
    #[inline(always)]
    pub(crate) fn triangle(&self, index: usize) -> Triangle {
        self.store.triangle(index)
    }

    /// The corners of one of its [`triangles`](Self::triangles) as indices into the positions given,
    /// for looking up painted values. It panics if there is no such triangle.
    pub fn sources(&self, facet: usize) -> [u32; 3] {
        self.sources[facet]
    }

    /// Whether the mesh ends at one of a facet's edges.
    pub(crate) fn is_rim(&self, facet: usize, edge: usize) -> bool {
        !self.store.is_joined(facet, edge)
    }

    /// The facet across one of a facet's edges. Of several there, it is the one that goes on
    /// straightest. It takes a search of the tree.
    pub(crate) fn neighbour(&self, facet: usize, edge: usize) -> Option<usize> {
        if self.is_rim(facet, edge) {
            return None;
        }
        let own = self.triangle(facet);
        let (edge, mut best) = (own.edges()[edge], None::<(f32, usize)>);
        self.bvh.overlapping(Aabb::around(edge.start.midpoint(edge.end), 0.0), |index| {
            let Triangle { corners, normal } = self.triangle(index);
            let rank = (normal.dot(own.normal), index);
            let shares = corners.contains(&edge.start) && corners.contains(&edge.end);
            if index != facet && shares && best.is_none_or(|best| rank > best) {
                best = Some(rank);
            }
        });
        best.map(|(_, index)| index)
    }

    /// A hash of its triangles. Unlike its address, it never comes to stand for another mesh.
    #[inline]
    pub(crate) fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    #[inline]
    pub(crate) fn bvh(&self) -> &PackedBvh {
        &self.bvh
    }
}
