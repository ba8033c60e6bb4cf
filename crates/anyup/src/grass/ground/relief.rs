//! Whether a lawn's own ground can come between a blade and what is near it.

use std::f32::consts::PI;

use glam::Vec3;

use crate::grass::batch::BladeBatch;
use crate::surface::{Shape, TriMesh};

/// The sine of the steepest slope that a gentle planet has, which is 30°. Any two of its faces that
/// are near each other are then floors to each other's grass, and not walls.
const STEEPEST: f32 = 0.5;

/// How a lawn's own ground is formed, as far as it may stand in the way of its grass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::grass) enum Relief {
    /// One ball or capsule.
    Round,
    /// One closed skin with no steep slope, as seen from its `center`.
    GentlePlanet { center: Vec3 },
    /// It may have walls, banks or decks.
    Folded,
}

impl Relief {
    pub(super) fn of(shapes: &[Shape]) -> Self {
        let [shape] = shapes else { return Self::Folded };
        let center = shape.bounds().center();
        match shape.as_mesh() {
            None => Self::Round,
            Some(mesh) if is_gentle(mesh, center) => Self::GentlePlanet { center },
            Some(_) => Self::Folded,
        }
    }

    /// Whether the blades of `batch` surely grow clear of the ground.
    #[inline(always)]
    pub(in crate::grass) fn is_under(self, batch: &BladeBatch) -> bool {
        let Self::GentlePlanet { center } = self else { return self == Self::Round };
        let dips = |(lane, &height): (usize, &f32)| {
            let outward = batch.roots.get(lane) - center;
            u32::from(
                (height > 0.0) & (batch.ups.get(lane).dot(outward) <= STEEPEST * outward.length()),
            )
        };
        batch.heights.iter().enumerate().map(dips).sum::<u32>() == 0
    }
}

fn is_gentle(mesh: &TriMesh, center: Vec3) -> bool {
    let mut solid_angle = 0.0;
    let is_level = mesh.facets().all(|facet| {
        let corners = facet.triangle.corners.map(|corner| corner - center);
        let (height, middle) = (-facet.triangle.height(center), corners.iter().sum::<Vec3>() / 3.0);
        solid_angle +=
            f64::from(facet.triangle.area() * height / (middle.length() * middle.length_squared()));
        let least = |corner: &Vec3| corner.length() * (1.0 - STEEPEST * STEEPEST).sqrt();
        corners.iter().all(|corner| height > least(corner))
    });
    // One skin takes up 4π, and a second one round it as much again.
    is_level && mesh.report().open_edges == 0 && (1.0..f64::from(6.0 * PI)).contains(&solid_angle)
}
