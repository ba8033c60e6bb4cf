//! Gravity toward any shape, smoothed over its facets.

mod lattice;
mod mean_normal;

use std::sync::Arc;

use glam::Vec3;

use super::Segment;
use crate::frame::direction::{carry, flatten};
use crate::frame::smoothstep;
use crate::geometry::Aabb;
use crate::gravity::{Bearing, FieldForm, FieldRecipe, FieldShape};
use crate::surface::{Hit, Shape, TriMesh};
use lattice::Lattice;

/// The default smoothing radius, in metres. A face is flat from a little further inside its edges.
const SMOOTHING: f32 = 2.0;
/// The cosine of the most that up may lean from the nearest ground. At 46° a square hollow is
/// still smooth, and no ground is too steep for a default walker.
const MOST_LEAN: f32 = 0.694_658_4;

/// Pulls toward the nearest point of a shape, convex or not. A mesh pulls from both sides, so a
/// hollow one can be walked inside as it is.
///
/// The nearest point alone would turn a walker in a jerk at each edge of a mesh. So near the
/// ground, up is the mean normal round that point.
#[derive(Clone, Debug)]
pub struct Surface {
    shape: Shape,
    smoothing: f32,
    lattice: Option<Arc<Lattice>>,
    /// 1 if the mesh is wound to face outward, -1 if inward.
    winding: f32,
}

/// A bearing to a skin that has two sides.
struct Sided {
    bearing: Bearing,
    is_inside: bool,
}

impl Surface {
    /// Toward `shape`, smoothed over 2 m.
    pub fn new(shape: Shape) -> Self {
        Self::with_smoothing(shape, SMOOTHING)
    }

    /// Toward `shape`, smoothed over a radius of `smoothing` metres. With zero, it pulls straight
    /// to the nearest point.
    pub fn with_smoothing(shape: Shape, smoothing: f32) -> Self {
        let mesh = shape.as_mesh();
        let smoothed = mesh.filter(|_| smoothing > 0.0 && smoothing.is_finite());
        let lattice = smoothed.map(|mesh| Arc::new(Lattice::new(mesh.clone(), smoothing)));
        Self { winding: mesh.map_or(1.0, |mesh| winding(mesh)), lattice, smoothing, shape }
    }

    fn sided(&self, point: Vec3) -> Sided {
        let outside = |bearing| Sided { bearing, is_inside: false };
        if let Some(capsule) = self.shape.as_capsule() {
            return outside(Segment::capsule(capsule).bearing(point));
        }
        match self.shape.as_mesh().zip(self.shape.nearest(point, f32::INFINITY)) {
            Some((mesh, nearest)) => self.over(mesh, nearest),
            None => outside(Bearing::new(Vec3::ZERO, f32::INFINITY)),
        }
    }

    fn over(&self, mesh: &TriMesh, nearest: Hit) -> Sided {
        /// Nearer than this, as a share of its coordinates, a point is on the mesh and on no side.
        const ON_THE_MESH: f32 = 64.0 * f32::EPSILON;
        /// How much the face counts in telling the side; it decides where the mean cancels out.
        const FACE_SHARE: f32 = 0.1;
        let index = nearest.piece.index as usize;
        let face = mesh.triangle(index).normal * self.winding;
        let nearness = 1.0 - ramp(nearest.distance / self.smoothing, 0.75, 2.25);
        let mean = self
            .lattice
            .as_ref()
            .map_or(face, |lattice| lattice.mean_normal(index, nearest.point) * self.winding);
        let is_on = nearest.distance <= ON_THE_MESH * (1.0 + nearest.point.abs().max_element());
        let away = if is_on { face * self.winding } else { nearest.normal };
        let is_inside = away.dot(mean + face * FACE_SHARE) < 0.0;
        let up = match self.lattice {
            // Round an open rim, the mean turns with the way out.
            Some(_) if nearness > 0.0 && is_on_rim(mesh, nearest) && !is_on => {
                let side = 1f32.copysign(face.dot(away));
                smoothed(away, carry(mean * side, face * side, away), nearness)
            }
            Some(_) if nearness > 0.0 => {
                smoothed(away, mean * 1f32.copysign(mean.dot(away)), nearness)
            }
            _ => away,
        };
        Sided { bearing: Bearing::new(up, nearest.distance), is_inside }
    }
}

impl FieldShape for Surface {
    fn bearing(&self, point: Vec3) -> Bearing {
        match self.sided(point) {
            Sided { bearing, is_inside: true } if self.shape.contains(point) => {
                Bearing::new(-bearing.up, -bearing.distance)
            }
            Sided { bearing, .. } => bearing,
        }
    }

    fn inverted_bearing(&self, point: Vec3) -> Bearing {
        let Sided { bearing, is_inside } = self.sided(point);
        if is_inside { bearing } else { bearing.inverted() }
    }

    fn bounds(&self) -> Aabb {
        self.shape.bounds()
    }

    fn recipe(&self) -> Option<FieldRecipe> {
        let form = FieldForm::Surface { smoothing: Some(self.smoothing) };
        Some(FieldRecipe { ground: Some(self.shape.clone()), ..form.into() })
    }
}

/// Whether `nearest` is on an edge where the mesh ends.
fn is_on_rim(mesh: &TriMesh, nearest: Hit) -> bool {
    let index = nearest.piece.index as usize;
    let facet = mesh.facet(index);
    facet.hard_edges_at(nearest.point).any(|edge| mesh.is_rim(index, edge))
}

/// Leans `away`, the direction from the nearest point, toward the `mean` normal there.
fn smoothed(away: Vec3, mean: Vec3, nearness: f32) -> Vec3 {
    // On a part thinner than the smoothing radius, the normals of its two sides cancel.
    let (direction, length) = (mean.normalize_or_zero(), mean.length());
    // Where it is square to the way out, it is about to change sides.
    let trust = nearness * ramp(length, 0.1, 0.4) * ramp(direction.dot(away), 0.0, 0.4);
    let up = (direction * trust + away * (1.0 - trust)).normalize_or(away);
    if up.dot(away) >= MOST_LEAN {
        return up;
    }
    away * MOST_LEAN + flatten(up, away).normalize_or_zero() * (1.0 - MOST_LEAN * MOST_LEAN).sqrt()
}

/// Rises smoothly from 0 at `low` to 1 at `high`.
fn ramp(value: f32, low: f32, high: f32) -> f32 {
    smoothstep(((value - low) / (high - low)).clamp(0.0, 1.0))
}

/// -1 if `mesh` encloses a space and faces into it, and otherwise 1.
fn winding(mesh: &TriMesh) -> f32 {
    /// The faces of a closed mesh add up to nothing; this much of its area may be left over.
    const MOST_OPEN: f64 = 0.1;
    let center = mesh.bounds().center();
    let (mut area, mut opening, mut volume) = (0.0, glam::DVec3::ZERO, 0.0);
    for triangle in mesh.facets().map(|facet| facet.triangle) {
        let own = f64::from(triangle.area());
        area += own;
        opening += triangle.normal.as_dvec3() * own;
        volume -= f64::from(triangle.height(center)) * own;
    }
    if volume < 0.0 && opening.length() < MOST_OPEN * area { -1.0 } else { 1.0 }
}
