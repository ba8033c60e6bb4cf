//! Turns a physics engine's collider into shapes.

use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::surface::{Shape, TriMesh};
use bevy::prelude::*;

use crate::ground::Triangles;

/// Collects the parts of one collider, in the collider's frame.
#[derive(Debug, Default)]
pub struct ColliderParts(Vec<Shape>);

impl ColliderParts {
    /// How many sides a cylinder or cone is given. They stay within 0.2% of its radius.
    pub const FACETS: u32 = 64;

    /// Adds a capsule, which with one point for both ends is a sphere.
    pub fn capsule(&mut self, pose: Pose, ends: [Vec3; 2], radius: f32) {
        self.0.push(Shape::capsule(Capsule::new(ends[0], ends[1], radius).placed(pose)));
    }

    /// Adds a box of this full size.
    pub fn cuboid(&mut self, pose: Pose, size: Vec3) {
        let Triangles { positions, indices } =
            Triangles::from_corners(TriMesh::cuboid(size).triangles());
        self.mesh(pose, &positions, &indices);
    }

    /// Adds triangles. Any that cannot be prepared are left out with a warning.
    pub fn mesh(&mut self, pose: Pose, positions: &[Vec3], triangles: &[[u32; 3]]) {
        let positions: Vec<Vec3> = positions.iter().map(|&local| pose.point(local)).collect();
        match TriMesh::new(&positions, triangles) {
            Ok(mesh) => self.0.push(Shape::mesh(mesh)),
            Err(problem) => self.leave_out(problem),
        }
    }

    /// Adds a plane, out to 16 km. Its tiles double in size, so that it is exact near the middle.
    pub fn plane(&mut self, pose: Pose, normal: Vec3) {
        const MARKS: [f32; 11] =
            [16., 32., 64., 128., 256., 512., 1024., 2048., 4096., 8192., 16384.];
        let marks: Vec<f32> = MARKS.iter().rev().map(|mark| -mark).chain(MARKS).collect();
        let (across, along) = normal.normalize_or(Vec3::Y).any_orthonormal_pair();
        let positions: Vec<Vec3> = marks
            .iter()
            .flat_map(|&v| marks.iter().map(move |&u| across * u + along * v))
            .collect();
        let row = marks.len() as u32;
        let triangles: Vec<[u32; 3]> = (0..row * (row - 1))
            .filter(|corner| corner % row != row - 1)
            .flat_map(|i| [[i, i + 1, i + row + 1], [i, i + row + 1, i + row]])
            .collect();
        self.mesh(pose, &positions, &triangles);
    }

    /// Says why a part is not there.
    pub fn leave_out(&self, problem: impl std::fmt::Display) {
        warn!("movers will pass through a collider: {problem}");
    }

    /// Directions in which to sample a convex shape, so that the hull of the samples stands for it.
    pub fn directions() -> impl Iterator<Item = Vec3> {
        /// Leans a direction off each axis by this much, to find every corner of a flat face.
        const LEAN: f32 = 1e-3;
        let corners = Triangles::from_corners(TriMesh::cuboid(Vec3::splat(2.0 * LEAN)).triangles());
        let faces = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).flat_map(move |axis| {
            corners.positions.clone().into_iter().map(move |lean| axis + lean)
        });
        Triangles::from_corners(TriMesh::icosphere(1.0, 3).triangles())
            .positions
            .into_iter()
            .chain(faces)
    }

    pub(super) fn into_shapes(self) -> Vec<Shape> {
        self.0
    }
}

/// Defines `fn add_parts(&mut ColliderParts, Pose, &dyn parry::shape::Shape)` for the `parry` that
/// is in scope. Each engine has a version of its own, with the same names but other types.
#[doc(hidden)]
#[macro_export]
macro_rules! define_add_parts {
    ($parry:ident) => {
        fn add_parts(
            parts: &mut $crate::engine::ColliderParts,
            pose: $crate::anyup::frame::Pose,
            shape: &dyn $parry::shape::Shape,
        ) {
            use $crate::anyup::{frame::Pose, glam::Vec3};
            use $crate::engine::ColliderParts;
            use $parry::shape::TypedShape;
            let (positions, triangles) = match shape.as_typed_shape() {
                TypedShape::Ball(ball) => return parts.capsule(pose, [Vec3::ZERO; 2], ball.radius),
                TypedShape::Capsule(it) => {
                    return parts.capsule(pose, [it.segment.a, it.segment.b], it.radius);
                }
                TypedShape::Segment(it) => return parts.capsule(pose, [it.a, it.b], 0.0),
                TypedShape::Polyline(line) => {
                    return line.segments().for_each(|it| parts.capsule(pose, [it.a, it.b], 0.0));
                }
                TypedShape::Cuboid(it) => return parts.cuboid(pose, 2.0 * it.half_extents),
                TypedShape::HalfSpace(it) => return parts.plane(pose, it.normal),
                TypedShape::TriMesh(it) => return parts.mesh(pose, it.vertices(), it.indices()),
                TypedShape::Compound(compound) => {
                    return compound.shapes().iter().for_each(|(at, part)| {
                        add_parts(parts, pose.pose(Pose::new(at.translation, at.rotation)), &**part)
                    });
                }
                TypedShape::Triangle(it) => (vec![it.a, it.b, it.c], vec![[0, 1, 2]]),
                TypedShape::Cylinder(it) => it.to_trimesh(ColliderParts::FACETS),
                TypedShape::Cone(it) => it.to_trimesh(ColliderParts::FACETS),
                TypedShape::ConvexPolyhedron(it) => it.to_trimesh(),
                TypedShape::HeightField(it) => it.to_trimesh(),
                TypedShape::Voxels(it) => it.to_trimesh(),
                _ => {
                    let Some(convex) = shape.as_support_map() else {
                        return parts.leave_out("its shape is a custom one that is not convex");
                    };
                    let samples: Vec<Vec3> = ColliderParts::directions()
                        .map(|way| convex.local_support_point(way))
                        .collect();
                    match $parry::transformation::try_convex_hull(&samples) {
                        Ok(hull) => hull,
                        Err(problem) => return parts.leave_out(problem),
                    }
                }
            };
            parts.mesh(pose, &positions, &triangles);
        }
    };
}
