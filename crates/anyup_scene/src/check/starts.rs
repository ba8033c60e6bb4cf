//! Starts that are inside geometry, or over nothing.

use anyup::glam::Vec3;
use anyup::gravity::Gravity;
use anyup::surface::{Body, BodyId, Layers, Surface};

use super::replay::Replay;
use super::shells::buries;
use super::site::Site;
use super::{Finding, FindingKind};
use crate::{Mover, Setup};

/// A mover may overlap something by this share of its radius: it frees itself unnoticed.
const HARMLESS: f32 = 0.5;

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
            body.layers.meets(layers) && buries(id, body, first, site)
        };
        bodies.iter().find(holds).map(|(id, _)| id)
    })
}
