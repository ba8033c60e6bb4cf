//! The connected parts of a level's meshes. A model's nodes are one mesh, so whether a point is
//! inside something is asked of each part alone.

use std::collections::HashMap;
use std::sync::OnceLock;

use anyup::frame::Pose;
use anyup::geometry::{Aabb, Ray};
use anyup::glam::Vec3;
use anyup::surface::{Bodies, Body, Hit, Layers, Shape, Surface, TriMesh};

/// How the triangles of a body's mesh hang together, in the world at the start.
#[derive(Default)]
pub(super) struct Shells {
    pub(super) all: Vec<Shell>,
    /// For each triangle, an index into `all`.
    of_triangle: Vec<u32>,
}

pub(super) struct Shell {
    pub(super) triangles: Vec<[Vec3; 3]>,
    /// For each edge of each triangle, another triangle that has it, unless it is a rim.
    pub(super) across: Vec<[Option<u32>; 3]>,
    pub(super) bounds: Aabb,
    /// Whether it has a rim.
    pub(super) is_open: bool,
    /// Built when it is first cast at.
    alone: OnceLock<Bodies>,
}

impl Shells {
    pub(super) fn of(body: &Body) -> Self {
        let Some(mesh) = body.shape.as_mesh() else { return Self::default() };
        let triangles: Vec<[Vec3; 3]> = mesh.triangles().collect();
        let mut touching: HashMap<Corner, Vec<usize>> = HashMap::new();
        for (index, corners) in triangles.iter().enumerate() {
            corners.iter().for_each(|&at| touching.entry(corner(at)).or_default().push(index));
        }
        let mut shells = Self { all: Vec::new(), of_triangle: vec![u32::MAX; triangles.len()] };
        for first in 0..triangles.len() {
            let (mut members, mut waiting) = (Vec::new(), vec![first]);
            while let Some(index) = waiting.pop() {
                if shells.of_triangle[index] == u32::MAX {
                    shells.of_triangle[index] = shells.all.len() as u32;
                    members.push(triangles[index]);
                    let lists = triangles[index].map(|at| touching.remove(&corner(at)));
                    waiting.extend(lists.into_iter().flatten().flatten());
                }
            }
            shells.all.extend((!members.is_empty()).then(|| Shell::new(members, body.motion.now)));
        }
        shells
    }

    /// The one that holds the triangle of this number.
    pub(super) fn of_triangle(&self, index: u32) -> Option<&Shell> {
        self.all.get(*self.of_triangle.get(index as usize)? as usize)
    }
}

impl Shell {
    fn new(triangles: Vec<[Vec3; 3]>, pose: Pose) -> Self {
        let mut across = vec![[None; 3]; triangles.len()];
        let mut edges: HashMap<[Corner; 2], (u32, usize)> = HashMap::new();
        for (index, corners) in (0..).zip(&triangles) {
            for edge in 0..3 {
                let mut ends = [corners[edge], corners[(edge + 1) % 3]].map(corner);
                ends.sort_unstable();
                if let Some((other, its_edge)) = edges.insert(ends, (index, edge)) {
                    across[index as usize][edge] = Some(other);
                    across[other as usize][its_edge] = Some(index);
                }
            }
        }
        let triangles: Vec<_> = triangles.iter().map(|it| it.map(|at| pose.point(at))).collect();
        Self {
            bounds: Aabb::of(triangles.iter().flatten().copied()),
            is_open: across.iter().flatten().any(Option::is_none),
            alone: OnceLock::new(),
            triangles,
            across,
        }
    }

    /// Whether `point` is within its bounds.
    pub(super) fn may_hold(&self, point: Vec3) -> bool {
        self.bounds.overlaps(Aabb::around(point, 0.0))
    }

    /// Where a ray first meets it, whatever else is in the way.
    pub(super) fn cast(&self, origin: Vec3, direction: Vec3) -> Option<Hit> {
        let alone = self.alone.get_or_init(|| {
            let corners = self.triangles.as_flattened();
            let faces: Vec<_> =
                (0..corners.len() as u32).step_by(3).map(|a| [a, a + 1, a + 2]).collect();
            let mut bodies = Bodies::default();
            let mesh = TriMesh::new(corners, &faces).unwrap_or_default();
            bodies.add(Body::new(Shape::mesh(mesh), Pose::IDENTITY));
            bodies
        });
        alone.cast_ray(Ray::new(origin, direction, f32::MAX), Layers::ALL)
    }

    /// Whether a ray from `point` leaves it more often than it enters it.
    pub(super) fn is_left_by(&self, point: Vec3, way: Vec3) -> bool {
        /// Gets a ray past the face that it has met, as a share of the distance from the origin.
        const PAST: f32 = 1e-5;
        const MOST_FACES: usize = 256;
        let past = PAST * (self.bounds.size().length() + self.bounds.center().length());
        let next = |hit: &Hit| self.cast(hit.point + way * past, way);
        let hits = std::iter::successors(self.cast(point, way), next).take(MOST_FACES);
        hits.map(|hit| if hit.from_behind { 1 } else { -1 }).sum::<i32>() > 0
    }
}

/// A vertex of a welded mesh, by its bits.
type Corner = [u32; 3];

fn corner(at: Vec3) -> Corner {
    at.to_array().map(f32::to_bits)
}
