//! One triangle, sphere or capsule of a surface, and the narrow phase against it.

use glam::Vec3;

use super::{BodyId, Facet};
use crate::geometry::{Aabb, Capsule, ClosestPoint, Ray, Segment, Triangle};

/// A gap under this, in metres, is a touch.
pub(super) const TOUCHING: f32 = 1e-4;

/// Names a piece. Ties between pieces go to the lower id, so a backend's order never matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PieceId {
    /// The body that it is part of.
    pub body: BodyId,
    /// Its number within that body.
    pub index: u32,
}

/// The geometry of a piece. Each kind is convex.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Facet(Facet),
    Round(Capsule),
}

/// A triangle, sphere or capsule in world space. Triangles are solid from both sides.
///
/// A backend with meshes gets its pieces from [`Shape::pieces`](super::Shape::pieces), whose
/// triangles also carry smooth normals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub(crate) id: PieceId,
    pub(crate) form: Form,
}

/// Where a query met a surface. Each normal is of unit length, and on the side of the query.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What was met.
    pub piece: PieceId,
    /// The point of the surface.
    pub point: Vec3,
    /// How far the ray or capsule went, or how far away the nearest point is, in metres.
    /// It is negative for the nearest point of a sphere or capsule that holds the query.
    pub distance: f32,
    /// The direction of the contact, which at an edge is not that of either face.
    pub normal: Vec3,
    /// The normal of the flat face.
    pub face_normal: Vec3,
    /// The normal of the curve that a coarse mesh stands for.
    pub smooth_normal: Vec3,
    /// Whether it met the back of a triangle: the side from which its corners run clockwise.
    pub from_behind: bool,
}

/// Where a moving capsule first touches a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FirstTouch {
    /// The share of the move that is free, from 0 to 1.
    pub(crate) share: f32,
    pub(crate) contact: ClosestPoint,
}

impl Piece {
    /// A flat triangle with hard edges, or `None` if it has no area.
    pub fn triangle(id: PieceId, corners: [Vec3; 3]) -> Option<Self> {
        Triangle::new(corners).map(|triangle| Self { id, form: Form::Facet(Facet::lone(triangle)) })
    }

    /// A solid capsule or sphere.
    pub fn capsule(id: PieceId, capsule: Capsule) -> Self {
        Self { id, form: Form::Round(capsule) }
    }

    /// Its name.
    pub fn id(&self) -> PieceId {
        self.id
    }

    /// The least box that holds it.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        match &self.form {
            Form::Facet(facet) => facet.triangle.bounds(),
            Form::Round(capsule) => capsule.bounds(),
        }
    }

    /// Where it comes nearest to `capsule`; the gap is to the capsule's skin.
    #[inline(always)]
    pub(crate) fn approach(&self, capsule: Capsule) -> ClosestPoint {
        let to_axis = match &self.form {
            Form::Facet(facet) => facet.triangle.approach(capsule.axis()),
            Form::Round(round) => round.approach(capsule.axis()),
        };
        ClosestPoint { gap: to_axis.gap - capsule.radius, ..to_axis }
    }

    /// Where `capsule` first touches it within the first `limit` (0 to 1) of a move by `travel`.
    ///
    /// Both are convex, so the plane through the nearest point parts them. Moving up to that plane
    /// is Newton's method on the gap, and cannot overshoot at any speed.
    #[inline(always)]
    pub(crate) fn sweep(&self, capsule: Capsule, travel: Vec3, limit: f32) -> Option<FirstTouch> {
        /// A move that closes in by less than this share of its length runs alongside.
        const GRAZING: f32 = 1e-5;
        /// Only a graze converges this slowly, and stopping short of one is safe.
        const MOST_STEPS: usize = 16;
        let grazing = GRAZING * travel.length();
        let mut share = 0.0;
        let mut steps = 0;
        loop {
            let contact = self.approach(capsule.moved(travel * share));
            let closing = -contact.normal.dot(travel);
            if closing <= grazing {
                return None;
            }
            if contact.gap <= TOUCHING || steps == MOST_STEPS {
                return Some(FirstTouch { share, contact });
            }
            share += contact.gap / closing;
            steps += 1;
            if share > limit {
                return None;
            }
        }
    }

    /// How far along `ray` it is met, and the contact there.
    #[inline]
    pub(crate) fn cast(&self, ray: Ray) -> Option<Hit> {
        let (distance, normal) = match &self.form {
            Form::Facet(Facet { triangle, .. }) => (
                triangle.cast(ray)?,
                triangle.normal * -1f32.copysign(triangle.normal.dot(ray.direction)),
            ),
            Form::Round(round) => {
                let distance = round.cast(ray)?;
                (distance, round.approach(Segment::new(ray.at(distance), ray.at(distance))).normal)
            }
        };
        Some(self.hit(ClosestPoint { point: ray.at(distance), normal, gap: 0.0 }, distance))
    }

    /// The normal of its face, on the side of `contact`.
    #[inline]
    pub(crate) fn face_normal(&self, contact: ClosestPoint) -> Vec3 {
        match &self.form {
            Form::Facet(Facet { triangle, .. }) => {
                triangle.normal * 1f32.copysign(triangle.normal.dot(contact.normal))
            }
            Form::Round(_) => contact.normal,
        }
    }

    /// The normal to stand along at `contact`: smooth across soft edges, and swinging round hard ones.
    pub(crate) fn posture(&self, contact: ClosestPoint) -> Vec3 {
        let Form::Facet(facet) = &self.form else { return contact.normal };
        match facet.hard_edges_at(contact.point).next() {
            Some(_) => contact.normal,
            None => self.hit(contact, 0.0).smooth_normal,
        }
    }

    /// All that is known of `contact`.
    #[inline]
    pub(crate) fn hit(&self, contact: ClosestPoint, distance: f32) -> Hit {
        let face_normal = self.face_normal(contact);
        let (smooth_normal, from_behind) = match &self.form {
            Form::Facet(facet) => {
                let side = face_normal.dot(facet.triangle.normal).signum();
                (facet.smooth_normal(contact.point) * side, side < 0.0)
            }
            Form::Round(_) => (contact.normal, false),
        };
        Hit {
            piece: self.id,
            point: contact.point,
            distance,
            normal: contact.normal,
            face_normal,
            smooth_normal,
            from_behind,
        }
    }
}
