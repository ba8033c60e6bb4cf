//! Levels that several tests play.

use std::f32::consts::TAU;

use anyup::frame::Pose;
use anyup::glam::{Quat, Vec3};
use anyup::surface::{Shape, TriMesh};

use crate::world::Level;

/// A wall 3 m high round the equator of a planet at the origin, with a `gap` metres wide at +X.
pub(crate) fn wall_round(radius: f32, gap: f32) -> Shape {
    let (mut positions, mut triangles) = (Vec::new(), Vec::new());
    let half = gap / 2.0 / radius;
    for segment in 0..=64 {
        let outward =
            Quat::from_rotation_y(half + (TAU - 2.0 * half) * segment as f32 / 64.0) * Vec3::X;
        let outline = [(-1.0, -0.25), (3.0, -0.25), (3.0, 0.25), (-1.0, 0.25)];
        positions.extend(outline.map(|(height, y)| outward * (radius + height) + Vec3::Y * y));
    }
    let mut quad = |[a, b, c, d]: [u32; 4]| triangles.extend([[a, b, c], [a, c, d]]);
    for (ring, corner) in
        (0..64).flat_map(|segment| (0..4).map(move |corner| (4 * segment, corner)))
    {
        let next = (corner + 1) % 4;
        quad([ring + corner, ring + next, ring + 4 + next, ring + 4 + corner]);
    }
    quad([3, 2, 1, 0]);
    quad([256, 257, 258, 259]);
    Shape::mesh(TriMesh::new(&positions, &triangles).unwrap())
}

pub(crate) fn walled_planet(pose: Pose, radius: f32, gap: f32) -> Level {
    Level::empty(pose).planet(Vec3::ZERO, radius).shape(wall_round(radius, gap), Pose::IDENTITY)
}

/// A floor 40 m square, cut in two at z = 0 by a wall with a door at x = 10.
pub(crate) fn two_rooms(pose: Pose, door: f32) -> Level {
    Level::floor(pose, 40.0)
        .block([-20.0, 0.0, -0.2], [10.0 - door / 2.0, 3.0, 0.2])
        .block([10.0 + door / 2.0, 0.0, -0.2], [20.0, 3.0, 0.2])
}

/// A point of a sphere, at degrees of latitude toward +Y and of longitude from +X.
pub(crate) fn on_sphere(radius: f32, latitude: f32, longitude: f32) -> Vec3 {
    Quat::from_rotation_y(longitude.to_radians())
        * Quat::from_rotation_z(latitude.to_radians())
        * Vec3::X
        * radius
}
