//! Applies a scale to shapes and mesh assets.

use anyup::geometry::Capsule;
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

    /// Vertices keep their numbers, since the paint of grass goes by those.
    pub(crate) fn of(mesh: &TriMesh) -> Self {
        let indices: Vec<_> = (0..mesh.triangles().len()).map(|it| mesh.sources(it)).collect();
        let count = indices.iter().flatten().max().map_or(0, |&last| last as usize + 1);
        let mut positions = vec![Vec3::ZERO; count];
        for (&index, corner) in indices.iter().flatten().zip(mesh.triangles().flatten()) {
            positions[index as usize] = corner;
        }
        Self { positions, indices }
    }

    pub(crate) fn prepare(
        mut self,
        stretch: Mat3,
        config: MeshConfig,
    ) -> Result<Shape, ShapeError> {
        self.positions.iter_mut().for_each(|position| *position = stretch * *position);
        if stretch.determinant() < 0.0 {
            self.indices.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        Ok(Shape::mesh(TriMesh::with_config(&self.positions, &self.indices, config)?))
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

/// A sphere or capsule stays exact under an even scale, and becomes a mesh under any other.
pub(crate) fn stretched(
    shape: &Shape,
    stretch: Mat3,
    config: MeshConfig,
) -> Result<Shape, ShapeError> {
    let scale = stretch.x_axis.x.abs();
    match (shape.as_capsule(), shape.as_mesh()) {
        _ if stretch == Mat3::IDENTITY => Ok(shape.clone()),
        (Some(round), _) if stretch.abs() == Mat3::from_diagonal(Vec3::splat(scale)) => {
            let Capsule { start, end, radius, .. } = round;
            Ok(Shape::capsule(Capsule::new(stretch * start, stretch * end, radius * scale)))
        }
        (Some(round), _) => faceted(round).prepare(stretch, config),
        (_, Some(mesh)) => Triangles::of(mesh).prepare(stretch, config),
        _ => Ok(shape.clone()),
    }
}

fn faceted(round: Capsule) -> Triangles {
    /// 5,120 triangles, which stay within 0.1% of the radius.
    const SUBDIVISIONS: u32 = 4;
    let axis = round.end - round.start;
    let on_cap = |out: Vec3| out + if out.dot(axis) > 0.0 { round.end } else { round.start };
    let ball = TriMesh::icosphere(round.radius, SUBDIVISIONS);
    Triangles::from_corners(ball.triangles().map(|corners| corners.map(on_cap)))
}
