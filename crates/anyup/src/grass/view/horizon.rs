//! Horizon culling: which grass a planet hides. Frustum culling alone would draw all of its far side.

use std::f32::consts::PI;

use glam::Vec3;

use super::Eye;
use crate::frame::direction::angle;
use crate::geometry::Aabb;
use crate::surface::Shape;

/// The share of the largest ball inside a shape that is taken to hide things. The mesh that is
/// drawn may be a little inside the shape that is sown.
const SAFETY: f32 = 0.98;
/// An orthographic camera sees round a planet like a perspective one that is this many metres back.
const ORTHOGRAPHIC_DISTANCE: f32 = 1e6;

/// Tells what is hidden behind a planet. It is a ball that lies wholly inside the planet's shape,
/// so it never hides what can be seen.
///
/// [`LawnView::is_hidden`](super::LawnView::is_hidden) does this for the tiles of a view. Use a
/// `Horizon` to cull other things, or to study a large mesh on another thread.
#[derive(Clone, Copy, Debug)]
pub struct Horizon {
    center: Vec3,
    pub(super) radius: f32,
}

impl Horizon {
    /// The horizon of `shape`, if that is closed and holds its own middle. It takes time for each
    /// triangle of a mesh.
    pub fn of(shape: &Shape) -> Option<Self> {
        let center = shape.bounds().center();
        if let Some(mesh) = shape.as_mesh()
            && (mesh.report().open_edges > 0 || !encloses(mesh.triangles(), center))
        {
            return None;
        }
        let nearest = shape.nearest(center, shape.bounds().size().length())?;
        Some(Self { center, radius: SAFETY * nearest.distance.abs() })
    }

    /// The widest horizon among the `shapes` of one body.
    pub fn of_widest<'a>(shapes: impl IntoIterator<Item = &'a Shape>) -> Option<Self> {
        shapes.into_iter().filter_map(Self::of).max_by(|a, b| a.radius.total_cmp(&b.radius))
    }

    /// Whether all that lies within `margin` metres of `bounds` is hidden from `eye`. Both are in
    /// the shape's frame.
    pub fn hides(&self, bounds: Aabb, margin: f32, eye: Eye) -> bool {
        let to_eye = eye.position - eye.direction * ORTHOGRAPHIC_DISTANCE - self.center;
        let to_box = bounds.center() - self.center;
        let (distance, radius) = (to_box.length(), 0.5 * bounds.size().length() + margin);
        if radius >= distance || to_eye.length() <= self.radius {
            return false;
        }
        let half_width = libm::asinf(radius / distance);
        angle(to_eye, to_box) > half_width + self.dip(distance + radius) + self.dip(to_eye.length())
    }

    /// The angle at the centre between a point at this `distance` and its horizon, in radians.
    fn dip(&self, distance: f32) -> f32 {
        libm::acosf((self.radius / distance).min(1.0))
    }
}

/// Seen from inside, a closed mesh fills the whole sky: a solid angle of 4π. From outside it is 0,
/// and a hollow world, which faces inward, gives -4π.
fn encloses(triangles: impl Iterator<Item = [Vec3; 3]>, point: Vec3) -> bool {
    let solid_angle = |corners: [Vec3; 3]| {
        let [a, b, c] = corners.map(|corner| (corner - point).normalize_or_zero());
        2.0 * f64::from(libm::atan2f(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a)))
    };
    triangles.map(solid_angle).sum::<f64>() > f64::from(2.0 * PI)
}
