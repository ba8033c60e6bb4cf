//! Triangle meshes, cleaned and prepared once.

mod clean;
mod primitives;
mod smooth;
mod topology;

use glam::Vec3;

use super::Facet;
use crate::config::{Config, ConfigError, settings};
use crate::geometry::{Aabb, Bvh};
use topology::Topology;

settings! {
    /// How a mesh is prepared.
    pub struct MeshConfig {
        /// The sharpest bend between two faces that still counts as one curve, in degrees.
        /// To a racer, a face that rises by more is a wall.
        crease_angle: f32 = 30.0 => 0.0..=89.0,
    }
}

/// What was found, and mended, while a mesh was prepared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MeshReport {
    /// Vertices that were merged into another at the same place.
    pub welded_vertices: usize,
    /// Triangles with no area, which were dropped.
    pub degenerate_triangles: usize,
    /// Repeats of another triangle, which were dropped.
    pub doubled_triangles: usize,
    /// Triangles that were wound against their neighbours, and were turned over.
    pub flipped_triangles: usize,
    /// Edges with a triangle on one side only: rims and cracks.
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
#[derive(Clone, Debug, Default)]
pub struct TriMesh {
    facets: Vec<Facet>,
    /// For each facet, its corners as indices into the positions given.
    sources: Vec<[u32; 3]>,
    topology: Topology,
    bvh: Bvh,
    report: MeshReport,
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
        config.validate()?;
        clean::check(positions, triangles)?;
        let mut report = MeshReport::default();
        let mut faces = clean::faces(positions, triangles, &mut report);
        let mut topology = Topology::of(&faces, positions.len(), config, &mut report);
        if topology.orient(&mut faces, &mut report) {
            topology = Topology::of(&faces, positions.len(), config, &mut report);
        }
        let facets = smooth::facets(&faces, &topology);
        let sources = faces.into_iter().map(|face| face.sources).collect();
        let bvh = Bvh::new(facets.iter().map(|facet| facet.triangle.bounds()));
        Ok(Self { facets, sources, topology, bvh, report })
    }

    /// The corners of each triangle that was kept, in the order of their [`PieceId::index`](super::PieceId::index).
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> {
        self.facets.iter().map(|facet| facet.triangle.corners)
    }

    /// The smooth normal at each corner of [`triangles`](Self::triangles), for drawing.
    pub fn normals(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> {
        self.facets.iter().map(|facet| facet.normals)
    }

    /// The least box that holds it.
    pub fn bounds(&self) -> Aabb {
        self.bvh.bounds()
    }

    /// What was found while it was prepared.
    pub fn report(&self) -> MeshReport {
        self.report
    }

    #[inline]
    pub(crate) fn facets(&self) -> &[Facet] {
        &self.facets
    }

    /// A facet's corners as indices into the positions given, for looking up painted values.
    pub(crate) fn sources(&self, facet: usize) -> [u32; 3] {
        self.sources[facet]
    }

    /// The facet across one of a facet's edges.
    pub(crate) fn neighbour(&self, facet: usize, edge: usize) -> Option<usize> {
        self.topology.across(3 * facet + edge).map(|twin| twin / 3)
    }

    #[inline]
    pub(crate) fn bvh(&self) -> &Bvh {
        &self.bvh
    }
}
