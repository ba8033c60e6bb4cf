//! Loose triangles, on their way to becoming one mesh.

use anyup::glam::{Affine3A, Vec2, Vec3};
use anyup::surface::{MeshConfig, Shape, TriMesh};

use crate::convert::{pose_of_capsule, rigid};
use crate::problem::{Problem, Result};

/// The sides of a ball or a capsule that cannot be kept exact.
const SIDES: u32 = 64;

/// Triangles whose fronts run anticlockwise, as anyup's do.
#[derive(Clone, Default)]
pub(super) struct Soup {
    pub(super) positions: Vec<Vec3>,
    pub(super) triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// From triangles whose fronts run clockwise, as Godot's do. With no `indices`, each three
    /// positions are one.
    pub(super) fn clockwise(positions: Vec<Vec3>, indices: &[i32]) -> Self {
        let triangles = match indices {
            [] => (0..positions.len() as u32 / 3).map(|it| [0, 2, 1].map(|k| 3 * it + k)).collect(),
            _ => indices.chunks_exact(3).map(|it| [0, 2, 1].map(|k| it[k] as u32)).collect(),
        };
        Self { positions, triangles }
    }

    fn of_mesh(mesh: &TriMesh) -> Self {
        let triangles = (0..mesh.triangles().len() as u32).map(|it| [0, 1, 2].map(|k| 3 * it + k));
        Self { positions: mesh.triangles().flatten().collect(), triangles: triangles.collect() }
    }

    pub(super) fn of_shape(shape: &Shape) -> Self {
        let Some(capsule) = shape.as_capsule() else {
            return shape.as_mesh().map(|mesh| Self::of_mesh(mesh)).unwrap_or_default();
        };
        let (half, steps) = (0.5 * capsule.start.distance(capsule.end), SIDES / 4);
        let arc = |step: u32| {
            Vec2::from_angle(std::f32::consts::FRAC_PI_2 * step as f32 / steps as f32)
                .max(Vec2::ZERO)
        };
        let top: Vec<Vec2> =
            (0..=steps).map(|it| arc(it) * capsule.radius + Vec2::Y * half).collect();
        let bottom = top.iter().rev().map(|point| Vec2::new(point.x, -point.y));
        let outline: Vec<Vec2> = bottom.chain(top.iter().copied()).collect();
        let mut soup = Self::default();
        let upright = Self::of_mesh(&TriMesh::lathe(&outline, SIDES));
        soup.add(&upright, rigid(pose_of_capsule(capsule)));
        soup
    }

    pub(super) fn add(&mut self, other: &Self, transform: Affine3A) {
        let first = self.positions.len() as u32;
        let order = if transform.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        self.positions.extend(other.positions.iter().map(|&it| transform.transform_point3(it)));
        let moved = |corners: &[u32; 3]| order.map(|k| corners[k].saturating_add(first));
        self.triangles.extend(other.triangles.iter().map(moved));
    }

    pub(super) fn into_shape(self, config: MeshConfig) -> Result<Shape> {
        let mesh = TriMesh::with_config(&self.positions, &self.triangles, config)?;
        if mesh.triangles().len() == 0 {
            return Err(Problem::new("its mesh or its shape is empty: it has no triangles"));
        }
        Ok(Shape::mesh(mesh))
    }
}
