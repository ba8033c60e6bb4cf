//! The solid things round a lawn, in its frame.

use glam::Vec3;

use super::occluder::Occluder;
use crate::frame::Pose;
use crate::geometry::{Aabb, Bvh, Capsule, Ray};
use crate::surface::{Body, BodyId, Shape, TriMesh};

/// Visits the bodies that may move through a box of world space, and so shield the grass there.
pub(crate) type MovingBodies<'a> = &'a dyn Fn(Aabb, &mut dyn FnMut(BodyId, &Body));

/// Another body, as it lies to the lawn.
#[derive(Clone, Debug)]
pub(crate) struct Obstacle {
    shape: Shape,
    pose: Pose,
    pub(super) bounds: Aabb,
    /// Whether it is the ground of another lawn. Two lawns that are flush both grow.
    pub(super) has_grass: bool,
    /// Whether it covers the grass where it is flush with the ground.
    pub(super) paves: bool,
}

impl Obstacle {
    /// `shape` at `pose` in the lawn's frame, unless its place is not finite.
    pub(crate) fn new(shape: &Shape, pose: Pose, has_grass: bool) -> Option<Self> {
        let bounds = shape.bounds().placed(pose);
        let new = || Self { shape: shape.clone(), pose, bounds, has_grass, paves: false };
        bounds.size().is_finite().then(new)
    }

    /// Visits each of its pieces that may touch `bounds`.
    pub(super) fn occluders(&self, bounds: Aabb, visit: &mut impl FnMut(Occluder)) {
        if self.bounds.overlaps(bounds) {
            occluders_of(&self.shape, self.pose, bounds, visit);
        }
    }

    /// Adds each of its pieces that may touch `hull` to `occluders`.
    pub(super) fn add_near(&self, hull: Capsule, occluders: &mut Vec<Occluder>) {
        add_near(&self.shape, self.pose, hull, occluders);
    }

    /// Whether a blade at `root`, which stands along `up` on a lawn within `lawn`, is inside it.
    /// A mesh that holds the whole lawn is a room or a sky, and not a rock.
    pub(super) fn buries(&self, root: Vec3, up: Vec3, lawn: Aabb) -> bool {
        let root = self.pose.local_point(root);
        match self.shape.as_mesh().filter(|_| self.shape.as_cuboid().is_none()) {
            None => self.shape.contains(root),
            Some(_) if self.bounds.union(lawn) == self.bounds => false,
            Some(mesh) => encloses(mesh, root, self.pose.local_vector(up)),
        }
    }
}

impl PartialEq for Obstacle {
    fn eq(&self, other: &Self) -> bool {
        (self.pose, self.has_grass) == (other.pose, other.has_grass)
            && self.shape.is_same(&other.shape)
    }
}

/// Visits each piece of `shape` at `pose` that may touch `bounds`.
pub(super) fn occluders_of(
    shape: &Shape,
    pose: Pose,
    bounds: Aabb,
    visit: &mut impl FnMut(Occluder),
) {
    match shape.as_mesh() {
        Some(mesh) if pose == Pose::IDENTITY => mesh.bvh().overlapping(bounds, |index| {
            visit(Occluder::Flat(mesh.triangle(index)));
        }),
        _ => shape.pieces(BodyId::default(), pose, bounds, &mut |piece| {
            if piece.bounds().overlaps(bounds) {
                visit(Occluder::of(&piece));
            }
        }),
    }
}

/// Adds each piece of `shape` at `pose` that may touch `hull` to `occluders`.
pub(super) fn add_near(shape: &Shape, pose: Pose, hull: Capsule, occluders: &mut Vec<Occluder>) {
    match shape.as_mesh() {
        Some(mesh) if pose == Pose::IDENTITY => mesh.bvh().near(hull, |indices| {
            occluders.extend(indices.iter().map(|&it| Occluder::Flat(mesh.triangle(it as usize))));
        }),
        _ => shape.pieces_near(BodyId::default(), pose, hull, &mut |piece| {
            if piece.bounds().overlaps(hull.bounds()) {
                occluders.push(Occluder::of(&piece));
            }
        }),
    }
}

/// Whether the back of `mesh` is all that shows from `point`, along `up` and to four sides. Unlike
/// a count of crossings, this holds for a rock with no bottom, and not for a roof.
fn encloses(mesh: &TriMesh, point: Vec3, up: Vec3) -> bool {
    let sees_back = |direction: Vec3| {
        let (ray, mut first) = (Ray::new(point, direction, f32::MAX), (f32::MAX, false));
        mesh.bvh().along(ray, |index| {
            let triangle = mesh.triangle(index);
            let hit = triangle.cast(ray).map(|at| (at, triangle.normal.dot(direction) > 0.0));
            first = hit.filter(|hit| *hit < first).unwrap_or(first);
            first.0
        });
        first.1
    };
    let (a, b) = up.any_orthonormal_pair();
    // The side rays climb a little, so that they do not run along an open rim.
    sees_back(up) && [a, -a, b, -b].into_iter().all(|side| sees_back(side + up * 0.1))
}

/// Obstacles that can be searched by place.
#[derive(Debug, Default)]
pub(super) struct Obstacles {
    pub(super) all: Vec<Obstacle>,
    pub(super) tree: Bvh,
}

impl Obstacles {
    pub(super) fn new(all: Vec<Obstacle>) -> Self {
        Self { tree: Bvh::new(all.iter().map(|obstacle| obstacle.bounds)), all }
    }

    pub(super) fn overlapping<'a>(&'a self, bounds: Aabb, mut visit: impl FnMut(&'a Obstacle)) {
        self.tree.overlapping(bounds, |index| visit(&self.all[index]));
    }

    /// The boxes of those that are here or in `other`, but not in both.
    pub(super) fn differences(&self, other: &Self) -> Vec<Aabb> {
        let mut boxes = Vec::new();
        for (these, those) in [(self, other), (other, self)] {
            for obstacle in &these.all {
                let mut is_shared = false;
                let center = Aabb::around(obstacle.bounds.center(), 0.0);
                those.overlapping(center, |twin| {
                    is_shared |= twin == obstacle && twin.paves == obstacle.paves
                });
                boxes.extend((!is_shared).then_some(obstacle.bounds));
            }
        }
        boxes
    }
}
