//! Which patches a planet hides. Frustum culling alone would draw all of its far side.

use std::f32::consts::PI;

use anyup::frame::Pose;
use anyup::geometry::Aabb;
use anyup::surface::{Bodies, Body, Layers, Shape, Surface};
use bevy::prelude::*;

/// A ball that is wholly inside the ground, in the lawn's frame.
#[derive(Clone, Copy)]
pub(super) struct Core {
    center: Vec3,
    radius: f32,
}

impl Core {
    /// The largest ball round the middle of `shape`, if that is closed and holds its own middle.
    pub(super) fn of(shape: &Shape) -> Option<Self> {
        /// The mesh that is drawn may be a little inside the shape that is sown.
        const SAFETY: f32 = 0.98;
        if shape.as_mesh().is_some_and(|mesh| mesh.report().open_edges > 0) {
            return None;
        }
        let center = shape.bounds().center();
        if shape.as_mesh().is_some_and(|mesh| !encloses(mesh.triangles(), center)) {
            return None;
        }
        let mut bodies = Bodies::default();
        bodies.add(Body::new(shape.clone(), Pose::IDENTITY));
        let nearest = bodies.nearest(center, shape.bounds().size().length(), Layers::ALL)?;
        Some(Self { center, radius: SAFETY * nearest.distance.abs() })
    }

    /// The angle round it to the horizon of a point at this `distance` from its centre.
    fn dip(self, distance: f32) -> f32 {
        (self.radius / distance).min(1.0).acos()
    }
}

/// Seen from inside, a closed mesh fills the whole sky: a solid angle of 4π. From outside it is 0,
/// and a hollow world, which faces inward, gives -4π.
fn encloses(triangles: impl Iterator<Item = [Vec3; 3]>, point: Vec3) -> bool {
    let solid_angle = |corners: [Vec3; 3]| {
        let [a, b, c] = corners.map(|corner| (corner - point).normalize_or_zero());
        2.0 * f64::from(a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a)))
    };
    triangles.map(solid_angle).sum::<f64>() > f64::from(2.0 * PI)
}

/// How far round a [`Core`] one patch shows.
#[derive(Clone, Copy)]
pub(super) struct Horizon {
    core: Core,
    /// From the core's centre to the patch.
    direction: Vec3,
    /// The angle from `direction` at which an eye right on the core loses the last of it.
    angle: f32,
}

impl Horizon {
    /// For a patch that has its `roots` in this box, and is `height` metres tall.
    pub(super) fn of(core: Core, roots: Aabb, height: f32) -> Self {
        let (direction, radius) =
            (roots.center() - core.center, 0.5 * roots.size().length() + height);
        let width =
            if radius < direction.length() { (radius / direction.length()).asin() } else { PI };
        Self { core, direction, angle: width + core.dip(direction.length() + radius) }
    }

    pub(super) fn hides_from(self, eye: Vec3) -> bool {
        let offset = eye - self.core.center;
        offset.length() > self.core.radius
            && offset.angle_between(self.direction) > self.angle + self.core.dip(offset.length())
    }
}

#[cfg(test)]
mod tests {
    use anyup::surface::TriMesh;

    use super::*;

    #[test]
    fn a_patch_is_hidden_only_when_the_planet_is_in_the_way_of_all_of_it() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut direction = || (vec3(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize();
        let core = Core::of(&Shape::mesh(TriMesh::icosphere(10.0, 3))).unwrap();
        let mut hidden = 0;
        for _ in 0..1000 {
            let (root, eye) = (direction() * 10.0, direction() * 13.0);
            if Horizon::of(core, Aabb::around(root, 0.1), 0.5).hides_from(eye) {
                let sight = Segment3d::new(eye, root + direction() * 0.5);
                assert!(sight.closest_point(Vec3::ZERO).length() < 10.0);
                hidden += 1;
            }
        }
        assert!(hidden > 500, "{hidden}");
    }

    #[test]
    fn the_hole_of_a_torus_hides_nothing() {
        assert!(Core::of(&Shape::mesh(TriMesh::torus(10.0, 2.0, 16))).is_none());
    }
}
