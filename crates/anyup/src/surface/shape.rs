//! The shape of one body, in its own frame.

use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};

use super::best::Best;
use super::{BodyId, Form, Hit, Piece, PieceId, TriMesh};
use crate::frame::Pose;
use crate::geometry::{Aabb, Capsule, Ray};

/// A sphere, capsule, box or mesh. Cloning shares the mesh.
#[derive(Clone, Debug)]
pub struct Shape {
    geometry: Geometry,
    /// Its full size, if it is a box, which fills its bounds. Any other mesh is only a skin.
    box_size: Option<Vec3>,
}

#[derive(Clone, Debug)]
enum Geometry {
    Round(Capsule),
    Mesh(Arc<TriMesh>),
}

impl Shape {
    /// An exact sphere round the origin.
    pub fn sphere(radius: f32) -> Self {
        Self::capsule(Capsule::sphere(Vec3::ZERO, radius))
    }

    /// An exact capsule.
    pub fn capsule(capsule: Capsule) -> Self {
        Self { geometry: Geometry::Round(capsule), box_size: None }
    }

    /// A solid box round the origin, of this full size.
    pub fn cuboid(size: Vec3) -> Self {
        Self { box_size: Some(size.abs()), ..Self::mesh(TriMesh::cuboid(size)) }
    }

    /// A cylinder round the Y axis, of this full height. It is a mesh of 48 sides.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        let outline = [(0.0_f32, -0.5), (radius, -0.5), (radius, 0.5), (0.0, 0.5)];
        let outline = outline.map(|(out, up)| Vec2::new(out.abs(), up * height.abs()));
        Self::mesh(TriMesh::lathe(&outline, 48))
    }

    /// Any triangles.
    pub fn mesh(mesh: impl Into<Arc<TriMesh>>) -> Self {
        Self { geometry: Geometry::Mesh(mesh.into()), box_size: None }
    }

    /// Its triangles, if it is a mesh or a box.
    #[inline]
    pub fn as_mesh(&self) -> Option<&Arc<TriMesh>> {
        match &self.geometry {
            Geometry::Mesh(mesh) => Some(mesh),
            Geometry::Round(_) => None,
        }
    }

    /// Whether the two are clones of one mesh, or the same sphere or capsule.
    pub fn is_same(&self, other: &Self) -> bool {
        match (&self.geometry, &other.geometry) {
            (Geometry::Round(own), Geometry::Round(other)) => own == other,
            (Geometry::Mesh(own), Geometry::Mesh(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }

    /// Its full size, if it is a box.
    pub fn as_cuboid(&self) -> Option<Vec3> {
        self.box_size
    }

    /// Its capsule, if it is a capsule or a sphere.
    pub fn as_capsule(&self) -> Option<Capsule> {
        match self.geometry {
            Geometry::Round(capsule) => Some(capsule),
            Geometry::Mesh(_) => None,
        }
    }

    /// The least box that holds it, in its own frame.
    pub fn bounds(&self) -> Aabb {
        match &self.geometry {
            Geometry::Round(capsule) => capsule.bounds(),
            Geometry::Mesh(mesh) => mesh.bounds(),
        }
    }

    /// Whether it has an inside, which a mesh has not.
    #[inline]
    pub(super) fn is_filled(&self) -> bool {
        self.box_size.is_some() || self.as_mesh().is_none()
    }

    /// Whether a `point` of its own frame is inside it. Spheres, capsules and boxes are solid;
    /// a mesh is a skin that can be walked on from either side, and contains nothing.
    pub fn contains(&self, point: Vec3) -> bool {
        match &self.geometry {
            Geometry::Round(round) => round.axis().nearest(point).distance(point) < round.radius,
            Geometry::Mesh(mesh) => self.box_size.is_some() && mesh.bounds().contains(point),
        }
    }

    /// Visits each of its pieces that may touch the world box `bounds`, as `body` at `pose`.
    /// This is all that a [`Surface`](super::Surface) of your own needs.
    #[inline]
    pub fn pieces(&self, body: BodyId, pose: Pose, bounds: Aabb, visit: &mut dyn FnMut(Piece)) {
        let placed = Placed { shape: self, body, pose };
        match &self.geometry {
            Geometry::Round(_) => visit(placed.piece(0)),
            Geometry::Mesh(mesh) => {
                let local = if pose == Pose::IDENTITY {
                    bounds
                } else {
                    bounds.placed(pose.inverse()).grown(rounding(bounds.center(), pose))
                };
                mesh.bvh().overlapping(local, |index| visit(placed.piece(index)));
            }
        }
    }

    /// Like [`pieces`](Self::pieces), for those that may touch a world `capsule`.
    #[inline]
    pub fn pieces_near(
        &self,
        body: BodyId,
        pose: Pose,
        capsule: Capsule,
        visit: &mut dyn FnMut(Piece),
    ) {
        let placed = Placed { shape: self, body, pose };
        let Geometry::Mesh(mesh) = &self.geometry else { return visit(placed.piece(0)) };
        mesh.bvh().near(placed.local_capsule(capsule).0, |indices| {
            indices.iter().for_each(|&index| visit(placed.piece(index as usize)));
        });
    }

    /// Its nearest point to a `point` of its own frame, if that is within `reach`.
    pub(crate) fn nearest(&self, point: Vec3, reach: f32) -> Option<Hit> {
        let mut best = Best::within(reach);
        Placed { shape: self, body: BodyId::default(), pose: Pose::IDENTITY }
            .approach(point, &mut best);
        best.hit()
    }
}

/// A margin, in metres, that covers the rounding in taking `point` to the frame of a body at `pose`.
#[inline]
pub(super) fn rounding(point: Vec3, pose: Pose) -> f32 {
    16.0 * f32::EPSILON * (1.0 + point.abs().max_element() + pose.position.abs().max_element())
}

/// A shape as part of a world.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub(super) shape: &'a Shape,
    pub(super) body: BodyId,
    pub(super) pose: Pose,
}

impl Placed<'_> {
    /// A capsule of the shape's own frame that holds the world `capsule`, and by how much it is
    /// wider for rounding, in metres.
    #[inline(always)]
    pub(super) fn local_capsule(self, capsule: Capsule) -> (Capsule, f32) {
        let Self { pose, .. } = self;
        let mut error = rounding(capsule.start, pose);
        let mut local = capsule.moved(-pose.position);
        if pose.rotation != Quat::IDENTITY {
            (local.start, local.end) =
                (pose.local_vector(local.start), pose.local_vector(local.end));
            // A quaternion that is not quite of unit length does not lead quite back.
            error += pose.point(local.start).distance(capsule.start);
        }
        (Capsule { radius: local.radius + error, ..local }, error)
    }

    #[inline(always)]
    pub(super) fn piece(self, index: usize) -> Piece {
        let form = match &self.shape.geometry {
            Geometry::Round(capsule) => Form::Round(capsule.placed(self.pose)),
            Geometry::Mesh(mesh) if self.pose.rotation == Quat::IDENTITY => {
                let mut facet = mesh.facet(index);
                facet.triangle.corners.iter_mut().for_each(|corner| *corner += self.pose.position);
                Form::Facet(facet)
            }
            Geometry::Mesh(mesh) => Form::Facet(mesh.facet(index).placed(self.pose)),
        };
        Piece { id: PieceId { body: self.body, index: index as u32 }, form }
    }

    pub(super) fn cast(self, ray: Ray, best: &mut Best) {
        match &self.shape.geometry {
            Geometry::Round(_) => _ = best.cast(&self.piece(0), ray),
            Geometry::Mesh(mesh) => {
                let origin = self.pose.local_point(ray.origin);
                let local = Ray {
                    origin,
                    direction: self.pose.local_vector(ray.direction),
                    length: best.reach(),
                };
                mesh.bvh().along(local, |index| best.cast(&self.piece(index), ray));
            }
        }
    }

    pub(super) fn approach(self, point: Vec3, best: &mut Best) {
        match &self.shape.geometry {
            Geometry::Round(_) => _ = best.approach(&self.piece(0), point),
            Geometry::Mesh(mesh) => {
                let local = self.pose.local_point(point);
                mesh.bvh()
                    .nearest(local, best.reach(), |index| best.approach(&self.piece(index), point));
            }
        }
    }
}
