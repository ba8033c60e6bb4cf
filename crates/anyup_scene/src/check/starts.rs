//! Starts that are inside geometry, or over nothing.

use std::collections::HashMap;

use anyup::geometry::{Aabb, Ray};
use anyup::glam::Vec3;
use anyup::gravity::Gravity;
use anyup::surface::{Bodies, Body, BodyId, Layers, Surface, TriMesh};

use super::replay::Replay;
use super::site::Site;
use super::{Finding, FindingKind};
use crate::{Mover, Setup};

/// A mover may overlap something by this share of its radius: it frees itself unnoticed.
const HARMLESS: f32 = 0.5;

/// Skew, so that they run along no edge of a level that is square to the axes.
const RAYS: [[f32; 3]; 4] =
    [[0.9, 0.31, 0.23], [-0.37, 0.83, 0.41], [-0.29, -0.43, 0.87], [-0.53, -0.59, -0.61]];

/// The finding for a mover that starts inside something.
pub(super) fn buried(mover: &Mover, site: &Site) -> Option<Finding> {
    let body = match &mover.setup {
        Setup::Walker(setup) => {
            let config = &setup.config;
            let [one, other] =
                ups_at(mover.position, config.radius, config.layers, site).map(|up| {
                    let steps =
                        ((config.height - 2.0 * config.radius) / (HARMLESS * config.radius)) as u32;
                    let axis = (0..=steps).map(|step| {
                        mover.position + up * config.radius * (1.0 + HARMLESS * step as f32)
                    });
                    inside(axis, config.radius, config.layers, site)
                });
            other.and(one)?
        }
        Setup::Racer(setup) => {
            let radius = setup.config.radius.min(setup.config.hover_height);
            inside([mover.position].into_iter(), radius, setup.config.layers, site)?
        }
    };
    let object = site.name_of(body, mover.position);
    let message = format!("\"{}\" starts inside it.", mover.name);
    let finding = Finding::new(FindingKind::BuriedStart, mover.position, object, message);
    Some(Finding { replay: Some(Replay::of(mover.clone(), Replay::GLIMPSE, site)), ..finding })
}

pub(super) fn falling(mover: &Mover, trail: Vec<Vec3>, site: &Site) -> Finding {
    let message = "It never comes to stand on any ground.".into();
    let finding = Finding::new(FindingKind::FallingStart, mover.position, &mover.name, message);
    Finding { trail, replay: Some(Replay::of(mover.clone(), Replay::GLIMPSE, site)), ..finding }
}

/// The ups on either side of a surface that `feet` are on: surface gravity pulls from both.
fn ups_at(feet: Vec3, radius: f32, layers: Layers, site: &Site) -> [Vec3; 2] {
    let ground = site.world.bodies().nearest(feet, HARMLESS * radius, layers);
    let offset = ground.map_or(Vec3::ZERO, |hit| hit.face_normal * radius);
    [offset, -offset]
        .map(|offset| site.world.fields().pull(feet + offset, None).up().unwrap_or(Vec3::Y))
}

/// The body that balls of `radius` along `axis` are deep in.
fn inside(
    mut axis: impl Iterator<Item = Vec3> + Clone,
    radius: f32,
    layers: Layers,
    site: &Site,
) -> Option<BodyId> {
    let (bodies, first) = (site.world.bodies(), axis.clone().next()?);
    let overlap = axis.find_map(|point| bodies.nearest(point, (1.0 - HARMLESS) * radius, layers));
    overlap.map(|hit| hit.piece.body).or_else(|| {
        let holds = |&(id, body): &(BodyId, &Body)| {
            body.layers.meets(layers)
                && encloses(id, body, first, site)
                && !is_room(id, body, first, site)
        };
        bodies.iter().find(holds).map(|(id, _)| id)
    })
}

/// Whether every way out from `point` leaves `body` more often than it enters it.
fn encloses(id: BodyId, body: &Body, point: Vec3, site: &Site) -> bool {
    /// Gets a ray past the face that it has met, as a share of the body's size.
    const PAST: f32 = 1e-5;
    const MOST_FACES: usize = 256;
    let bounds = body.bounds();
    if point.max(bounds.min).min(bounds.max) != point {
        return false;
    }
    let (mut alone, size) = (Bodies::default(), bounds.size().length());
    alone.insert(id, body.clone());
    RAYS.into_iter().map(Vec3::from).flat_map(|way| [way, -way]).all(|way| {
        let cast = |origin| alone.cast_ray(Ray::new(origin, way, size), Layers::ALL);
        let hits = std::iter::successors(cast(point), |hit| cast(hit.point + way * (PAST * size)));
        hits.take(MOST_FACES).map(|hit| if site.is_backface(&hit) { 1 } else { -1 }).sum::<i32>()
            > 0
    })
}

/// Whether a closed mesh is meant to be walked inside: it is a hollow world, or a modelled room
/// that holds the whole level, with `point` near its floor.
fn is_room(id: BodyId, body: &Body, point: Vec3, site: &Site) -> bool {
    /// Within this many metres of its floor, a start was put there on purpose.
    const ON_THE_FLOOR: f32 = 2.0;
    let (fields, bounds) = (site.world.fields(), body.bounds());
    let pull = fields.pull(point, None);
    if pull.field.and_then(|field| fields.get(field)).is_some_and(|field| field.config.inverted) {
        return true;
    }
    site.scene.objects[id.0 as usize].model.is_some()
        && bounds.union(site.world.bodies().bounds()) == bounds
        && [bounds.min, bounds.max].iter().all(|&corner| fields.at(corner) == pull.acceleration)
        && site.cast(point, pull.acceleration, ON_THE_FLOOR, Layers::ALL).is_some()
        && body
            .shape
            .as_mesh()
            .is_some_and(|mesh| is_in_outer_shell(mesh, body.motion.now.local_point(point)))
}

/// Whether one connected part of `mesh` spans nearly all of it, and `point`. A level's nodes are
/// one mesh, and a rock on its floor is no room.
fn is_in_outer_shell(mesh: &TriMesh, point: Vec3) -> bool {
    const NEARLY: f32 = 0.8;
    let mut touching: HashMap<[u32; 3], Vec<[Vec3; 3]>> = HashMap::new();
    let key = |corner: Vec3| corner.to_array().map(f32::to_bits);
    for corners in mesh.triangles() {
        corners.iter().for_each(|&corner| touching.entry(key(corner)).or_default().push(corners));
    }
    mesh.triangles().any(|first| {
        let (mut bounds, mut waiting) = (Aabb::of(first), vec![first]);
        while let Some(corners) = waiting.pop() {
            bounds = bounds.union(Aabb::of(corners));
            waiting.extend(
                corners.iter().filter_map(|&corner| touching.remove(&key(corner))).flatten(),
            );
        }
        bounds.size().cmpge(NEARLY * mesh.bounds().size()).all()
            && bounds.overlaps(Aabb::around(point, 0.0))
    })
}
