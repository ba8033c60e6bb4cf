//! Telling whether a level is the one that a run was recorded in.

use anyup::config::Config;
use anyup::glam::Vec3;
use anyup::gravity::Field;
use anyup::walker::WalkerConfig;
use serde::Serialize;
use serde_json::Value;

use crate::digest::Digest;
use crate::scene::{Object, Scene, Setup, WalkerSetup};

// Recordings hold both hashes, so each must stay the same for a level that is unchanged. Comments,
// looks, grass, cameras and scripts count in neither.

/// A hash of a scene's ground, fields, route and movers.
pub(super) fn level(scene: &Scene) -> String {
    let mut digest = Digest::default();
    digest.add(&(scene.hz, changes(scene.race)));
    scene.objects.iter().for_each(|object| add_object(object, &mut digest));
    digest.add_vectors(scene.given_route().iter().flat_map(|route| route.points()).copied());
    for mover in &scene.movers {
        digest.add(&(&mover.name, mover.position, mover.facing));
        match &mover.setup {
            Setup::Walker(walker) => digest.add(&changes(unscaled(walker))),
            Setup::Racer(racer) => {
                digest.add(&(changes(racer.config), racer.up, racer.start_speed))
            }
        }
    }
    format!("{:016x}", digest.finish())
}

/// A hash of the rest that can change a run, which version 1 does not hold: how meshes and fields
/// were shaped, whether the route is closed, and the goals and pickups.
pub(super) fn details(scene: &Scene) -> String {
    let mut digest = Digest::default();
    for object in &scene.objects {
        digest.add(&(changes(object.mesh), &object.field_keys));
    }
    digest.add(&(scene.given_route().map(|route| route.is_closed()), scene.goals.len()));
    for marker in scene.goals.iter().chain(&scene.pickups) {
        let movements: Vec<_> = marker.trajectory.movements().map(changes).collect();
        digest.add(&(marker.trajectory.start(), movements, marker.radius));
        marker.trajectory.keyframes().for_each(|keyframes| digest.add(keyframes));
    }
    format!("{:016x}", digest.finish())
}

fn add_object(object: &Object, digest: &mut Digest) {
    let movements: Vec<_> = object.trajectory.movements().map(changes).collect();
    digest.add(&(object.trajectory.start(), movements, object.layers, changes(object.terrain)));
    object.trajectory.keyframes().for_each(|keyframes| digest.add(keyframes));
    if let Some(shape) = &object.shape {
        digest.add_vectors(shape.as_mesh().into_iter().flat_map(|mesh| mesh.triangles()).flatten());
        digest.add_vectors([shape.bounds().min, shape.bounds().max]);
    }
    if let Some(Field { shape, config, .. }) = &object.field {
        // A field's shape can only be known by asking it, at points of no special direction.
        let probes =
            [Vec3::new(0.3, 0.7, 0.2), Vec3::new(-9.0, 4.0, 13.0), Vec3::new(170.0, -110.0, 50.0)];
        digest.add(&(changes(*config), probes.map(|probe| shape.bearing(probe).distance)));
    }
}

/// A walker's config without the lengths that only follow from its size.
fn unscaled(walker: &WalkerSetup) -> WalkerConfig {
    let mut config = walker.config;
    if let Some([before, after]) = walker.scaling.as_deref() {
        for (name, scaled) in after.changes() {
            if let Some(value) = before.get(name).filter(|_| config.get(name) == Some(scaled)) {
                _ = config.assign(name, &value);
            }
        }
    }
    config
}

/// The settings that differ from their defaults, so that a new setting changes no fingerprint.
///
/// Stored fingerprints hash this JSON, so it must not change, and `Config::changes` cannot stand
/// in.
fn changes<C: Default + Serialize>(config: C) -> Value {
    let [mut config, default] =
        [config, C::default()].map(|config| serde_json::to_value(config).unwrap_or_default());
    if let Some(settings) = config.as_object_mut() {
        settings.retain(|name, value| *value != default[name]);
        settings.sort_keys();
    }
    config
}
