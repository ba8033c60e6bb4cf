//! Loose triangles, on their way to becoming one mesh.

use anyup::glam::{Vec2, Vec3};
use anyup::surface::{MeshConfig, Shape, TriMesh};
use anyup_scene::model::Triangles;

use crate::convert::{pose_of_capsule, rigid};
use crate::problem::{Problem, Result};

/// The sides of a ball or a capsule that cannot be kept exact.
const SIDES: u32 = 64;

/// From triangles whose fronts run anticlockwise, as anyup's do.
pub(super) fn anticlockwise(positions: Vec<Vec3>, indices: Vec<[u32; 3]>) -> Triangles {
    let mut triangles = Triangles::default();
    (triangles.positions, triangles.indices) = (positions, indices);
    triangles
}

/// From triangles whose fronts run clockwise, as Godot's do. With no `indices`, each three
/// positions are one.
pub(super) fn clockwise(positions: Vec<Vec3>, indices: &[i32]) -> Triangles {
    let turned = match indices {
        [] => (0..positions.len() as u32 / 3).map(|it| [0, 2, 1].map(|k| 3 * it + k)).collect(),
        _ => indices.chunks_exact(3).map(|it| [0, 2, 1].map(|k| it[k] as u32)).collect(),
    };
    anticlockwise(positions, turned)
}

pub(super) fn of_shape(shape: &Shape) -> Triangles {
    let Some(capsule) = shape.as_capsule() else {
        return shape.as_mesh().map(|mesh| of_mesh(mesh)).unwrap_or_default();
    };
    let (half, steps) = (0.5 * capsule.start.distance(capsule.end), SIDES / 4);
    let arc = |step: u32| {
        Vec2::from_angle(std::f32::consts::FRAC_PI_2 * step as f32 / steps as f32).max(Vec2::ZERO)
    };
    let top: Vec<Vec2> = (0..=steps).map(|it| arc(it) * capsule.radius + Vec2::Y * half).collect();
    let bottom = top.iter().rev().map(|point| Vec2::new(point.x, -point.y));
    let outline: Vec<Vec2> = bottom.chain(top.iter().copied()).collect();
    let (upright, mut placed) = (of_mesh(&TriMesh::lathe(&outline, SIDES)), Triangles::default());
    placed.add_indexed(&upright.positions, &upright.indices, rigid(pose_of_capsule(capsule)));
    placed
}

pub(super) fn to_shape(triangles: &Triangles, config: MeshConfig) -> Result<Shape> {
    let mesh = TriMesh::with_config(&triangles.positions, &triangles.indices, config)?;
    if mesh.triangles().len() == 0 {
        return Err(Problem::new("its mesh or its shape is empty: it has no triangles"));
    }
    Ok(Shape::mesh(mesh))
}

fn of_mesh(mesh: &TriMesh) -> Triangles {
    let indices = (0..mesh.triangles().len() as u32).map(|it| [0, 1, 2].map(|k| 3 * it + k));
    anticlockwise(mesh.triangles().flatten().collect(), indices.collect())
}
