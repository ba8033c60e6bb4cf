//! Whether a point is inside a solid. A level's nodes are one mesh, so each connected part of a
//! mesh is judged by itself.

use std::collections::HashMap;

use anyup::frame::Pose;
use anyup::geometry::{Aabb, Ray};
use anyup::glam::Vec3;
use anyup::gravity::Gravity;
use anyup::surface::{Bodies, Body, BodyId, Layers, Shape, Surface, TriMesh};

use super::site::Site;

/// Skew, so that they run along no edge of a level that is square to the axes.
const RAYS: [[f32; 3]; 4] =
    [[0.9, 0.31, 0.23], [-0.37, 0.83, 0.41], [-0.29, -0.43, 0.87], [-0.53, -0.59, -0.61]];

/// Whether `point` is inside a part of `body` that is not meant to be walked inside.
pub(super) fn buries(id: BodyId, body: &Body, point: Vec3, site: &Site) -> bool {
    /// From inside a part, at least so many rays first meet a back, whatever stands in it.
    const LEAST_BACKS: usize = 3;
    let (fields, local) = (site.world.fields(), body.motion.now.local_point(point));
    let field = fields.pull(point, None).field.and_then(|field| fields.get(field));
    if !holds(body.shape.bounds(), local) || field.is_some_and(|field| field.config.inverted) {
        return false;
    }
    let Some(mesh) = body.shape.as_mesh() else { return body.shape.contains(local) };
    let whole = alone(body.shape.clone());
    let first_hits =
        ways().filter_map(|way| whole.cast_ray(Ray::new(local, way, f32::MAX), Layers::ALL));
    let is_room = |bounds: Aabb| spans(bounds, mesh.bounds()) && may_be_room(id, body, point, site);
    first_hits.filter(|hit| hit.from_behind).count() >= LEAST_BACKS
        && shells(mesh).any(|corners| {
            let bounds = Aabb::of(corners.iter().copied());
            holds(bounds, local) && !is_room(bounds) && encloses(&corners, local)
        })
}

fn ways() -> impl Iterator<Item = Vec3> {
    RAYS.into_iter().map(Vec3::from).flat_map(|way| [way, -way])
}

fn holds(bounds: Aabb, point: Vec3) -> bool {
    bounds.overlaps(Aabb::around(point, 0.0))
}

fn spans(part: Aabb, whole: Aabb) -> bool {
    const NEARLY: f32 = 0.8;
    part.size().cmpge(NEARLY * whole.size()).all()
}

fn alone(shape: Shape) -> Bodies {
    let mut bodies = Bodies::default();
    bodies.add(Body::new(shape, Pose::IDENTITY));
    bodies
}

/// The corners of the triangles of each connected part.
fn shells(mesh: &TriMesh) -> impl Iterator<Item = Vec<Vec3>> {
    let triangles: Vec<[Vec3; 3]> = mesh.triangles().collect();
    let key = |corner: &Vec3| corner.to_array().map(f32::to_bits);
    let mut touching: HashMap<[u32; 3], Vec<usize>> = HashMap::new();
    for (index, corners) in triangles.iter().enumerate() {
        corners.iter().for_each(|corner| touching.entry(key(corner)).or_default().push(index));
    }
    let mut taken = vec![false; triangles.len()];
    (0..triangles.len()).filter_map(move |first| {
        let (mut shell, mut waiting) = (Vec::new(), vec![first]);
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut taken[index], true) {
                shell.extend(triangles[index]);
                let corners = triangles[index].iter();
                waiting
                    .extend(corners.filter_map(|corner| touching.remove(&key(corner))).flatten());
            }
        }
        (!shell.is_empty()).then_some(shell)
    })
}

/// Whether every way out from `point` leaves a shell more often than it enters it.
fn encloses(corners: &[Vec3], point: Vec3) -> bool {
    /// Gets a ray past the face that it has met, as a share of the shell's size.
    const PAST: f32 = 1e-5;
    const MOST_FACES: usize = 256;
    let triangles: Vec<_> =
        (0..corners.len() as u32).step_by(3).map(|a| [a, a + 1, a + 2]).collect();
    let Ok(mesh) = TriMesh::new(corners, &triangles) else { return false };
    let (size, shell) = (mesh.bounds().size().length(), alone(Shape::mesh(mesh)));
    ways().all(|way| {
        let cast = |origin| shell.cast_ray(Ray::new(origin, way, size), Layers::ALL);
        let hits = std::iter::successors(cast(point), |hit| cast(hit.point + way * (PAST * size)));
        hits.take(MOST_FACES).map(|hit| if hit.from_behind { 1 } else { -1 }).sum::<i32>() > 0
    })
}

/// Whether `body` is a model that holds the whole level in even gravity, with `point` near a floor.
fn may_be_room(id: BodyId, body: &Body, point: Vec3, site: &Site) -> bool {
    /// Within this many metres of its floor, a start was put there on purpose.
    const ON_THE_FLOOR: f32 = 2.0;
    let (fields, bounds) = (site.world.fields(), body.bounds());
    let pull = fields.at(point);
    site.scene.objects[id.0 as usize].model.is_some()
        && bounds.union(site.world.bodies().bounds()) == bounds
        && [bounds.min, bounds.max].iter().all(|&corner| fields.at(corner) == pull)
        && site.cast(point, pull, ON_THE_FLOOR, Layers::ALL).is_some()
}
