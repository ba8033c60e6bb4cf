//! Telling whether a level is the one that a run was recorded in.

use anyup::glam::Vec3;
use anyup::gravity::Field;
use serde::Serialize;
use serde_json::Value;

use crate::run::Digest;
use crate::scene::{Object, Scene, Setup};

/// A hash of all in a scene that can change where a mover with given input goes. Comments, looks,
/// grass, cameras and scripts do not count.
pub(super) fn of(scene: &Scene) -> u64 {
    let mut digest = Digest::default();
    digest.add(&(scene.hz, changes(scene.race)));
    scene.objects.iter().for_each(|object| add_object(object, &mut digest));
    digest.add_vectors(scene.route.iter().flat_map(|route| route.points()).copied());
    for mover in &scene.movers {
        digest.add(&(&mover.name, mover.position, mover.facing));
        match &mover.setup {
            Setup::Walker(walker) => digest.add(&changes(walker.config)),
            Setup::Racer(racer) => {
                digest.add(&(changes(racer.config), racer.up, racer.start_speed))
            }
        }
    }
    digest.finish()
}

fn add_object(object: &Object, digest: &mut Digest) {
    let movements: Vec<_> = object.trajectory.movements().map(changes).collect();
    digest.add(&(object.trajectory.start(), movements, object.layers, changes(object.terrain)));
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

/// The settings that differ from their defaults, so that a new setting changes no fingerprint.
fn changes<C: Default + Serialize>(config: C) -> Value {
    let [mut config, default] =
        [config, C::default()].map(|config| serde_json::to_value(config).unwrap_or_default());
    if let Some(settings) = config.as_object_mut() {
        settings.retain(|name, value| *value != default[name]);
        settings.sort_keys();
    }
    config
}
