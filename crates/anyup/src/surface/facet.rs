//! A triangle of a mesh, with its smooth normals and hard edges.

use glam::Vec3;

use crate::frame::Pose;
use crate::geometry::Triangle;

/// A triangle with what it knows of its neighbours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Facet {
    pub(crate) triangle: Triangle,
    /// At each corner, the normal of the curve that the mesh stands for.
    pub(crate) normals: [Vec3; 3],
    /// For each edge, whether the mesh ends there or bends by more than the crease angle.
    pub(crate) hard: [bool; 3],
    /// Whether it reaches from rim to rim of a strip one face wide.
    pub(crate) spans: bool,
}

impl Facet {
    pub(crate) fn lone(triangle: Triangle) -> Self {
        Self { triangle, normals: [triangle.normal; 3], hard: [true; 3], spans: false }
    }

    /// Its one edge on a rim, if it reaches from there to the other rim of a strip.
    #[inline]
    pub(crate) fn rim_of_ribbon(&self) -> Option<usize> {
        self.spans.then(|| self.hard.iter().position(|&hard| hard)).flatten()
    }

    /// The hard edges that its own `point` lies on.
    pub(crate) fn hard_edges_at(&self, point: Vec3) -> impl Iterator<Item = usize> {
        /// A corner that weighs less than this in a point leaves it on the opposite edge.
        const ON_EDGE: f32 = 1e-3;
        let weight = move |edge: usize| self.triangle.weights(point)[(edge + 2) % 3];
        (0..3).filter(move |&edge| self.hard[edge] && weight(edge) < ON_EDGE)
    }

    /// The smooth normal at `point`, on the front side.
    #[inline]
    pub(crate) fn smooth_normal(&self, point: Vec3) -> Vec3 {
        let weights = self.triangle.weights(point).max(Vec3::ZERO);
        let [a, b, c] = self.normals;
        (a * weights.x + b * weights.y + c * weights.z).normalize_or(self.triangle.normal)
    }

    #[inline]
    pub(crate) fn placed(&self, pose: Pose) -> Self {
        let triangle = Triangle {
            corners: self.triangle.corners.map(|corner| pose.point(corner)),
            normal: pose.vector(self.triangle.normal),
        };
        Self { triangle, normals: self.normals.map(|normal| pose.vector(normal)), ..*self }
    }
}
