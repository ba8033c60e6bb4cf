//! Reads the triangles of a mesh asset.

use anyup::surface::{MeshConfig, MeshError, Shape, TriMesh};
use bevy::mesh::{MeshAccessError, PrimitiveTopology};
use bevy::prelude::*;

/// Why a shape cannot be stood on.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ShapeError {
    #[error(
        "its mesh is only on the GPU; add `RenderAssetUsages::MAIN_WORLD` to its `asset_usage`"
    )]
    OnlyOnGpu,
    #[error("its mesh has no positions of three floats each")]
    NoPositions,
    #[error("its mesh is made of points or lines, not triangles")]
    NoTriangles,
    #[error("it has no `Mesh3d`; add one, or give it a shape such as `Ground::sphere`")]
    NoMesh,
    #[error("its size must be positive and finite, but is {0}")]
    BadSize(Vec3),
    #[error(transparent)]
    Mesh(#[from] MeshError),
}

/// Triangles that are yet to be prepared.
#[derive(Clone, Default)]
pub(crate) struct Triangles {
    pub(crate) positions: Vec<Vec3>,
    pub(crate) indices: Vec<[u32; 3]>,
}

impl Triangles {
    pub(crate) fn from_corners(triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let positions: Vec<Vec3> = triangles.flatten().collect();
        let indices = (0..positions.len() as u32).step_by(3).map(|i| [i, i + 1, i + 2]).collect();
        Self { positions, indices }
    }

    pub(crate) fn prepare(self, stretch: Mat3, config: MeshConfig) -> Result<Shape, ShapeError> {
        Ok(Shape::mesh(TriMesh::from_scaled_vecs(self.positions, self.indices, stretch, config)?))
    }
}

pub(crate) fn triangles_of(mesh: &Mesh) -> Result<Triangles, ShapeError> {
    let unreadable = |error| match error {
        MeshAccessError::ExtractedToRenderWorld => ShapeError::OnlyOnGpu,
        MeshAccessError::NotFound => ShapeError::NoPositions,
    };
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).map_err(unreadable)?;
    let positions = positions.as_float3().ok_or(ShapeError::NoPositions)?;
    let order: Vec<u32> = match mesh.try_indices_option().map_err(unreadable)? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..positions.len() as u32).collect(),
    };
    let indices = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => order.as_chunks().0.to_vec(),
        PrimitiveTopology::TriangleStrip => (order.array_windows().enumerate())
            .map(|(i, &[a, b, c])| if i % 2 == 0 { [a, b, c] } else { [b, a, c] })
            .collect(),
        _ => return Err(ShapeError::NoTriangles),
    };
    Ok(Triangles { positions: positions.iter().copied().map(Vec3::from).collect(), indices })
}
