//! The ribbons of light that a ship's engines leave behind.

use std::collections::VecDeque;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_anyup::scene::FromScene;

use super::builder::ModelBuilder;
use super::ship::NOZZLE;

/// How long a point of a trail lasts, in seconds.
const LIFE: f32 = 0.3;
/// Half of a fresh ribbon's width, in radii of the ship.
const HALF_WIDTH: f32 = 0.13;
/// A leap faster than this, in m/s, is a respawn and leaves no streak.
const TELEPORT_SPEED: f32 = 2000.0;

/// The recent places of one ship's model. Its own mesh is in world space.
#[derive(Component)]
#[require(FromScene, NoFrustumCulling, NotShadowCaster)]
pub(super) struct Trail {
    model: Entity,
    color: Color,
    places: VecDeque<Place>,
}

#[derive(Clone, Copy)]
struct Place {
    model: GlobalTransform,
    seconds: f32,
}

impl Trail {
    pub(super) fn behind(model: Entity, color: Color) -> Self {
        Self { model, color, places: VecDeque::new() }
    }

    fn extend(&mut self, place: Place) {
        if let Some(last) = self.places.front() {
            let leap = last.model.translation().distance(place.model.translation());
            if leap > TELEPORT_SPEED * (place.seconds - last.seconds) {
                self.places.clear();
            }
        }
        self.places.push_front(place);
        while self.places.len() > 2
            && self.places[self.places.len() - 2].seconds < place.seconds - LIFE
        {
            self.places.pop_back();
        }
    }

    /// Two crossed ribbons for each engine, so that a trail shows from any side.
    fn ribbons(&self, now: f32) -> ModelBuilder {
        let mut builder = ModelBuilder::default();
        let pairs = || self.places.iter().zip(self.places.iter().skip(1));
        for nozzle in [NOZZLE, NOZZLE.with_x(-NOZZLE.x)] {
            for across in [Vec3::X, Vec3::Y] {
                let edge = |place: &Place| {
                    let life = (1.0 - (now - place.seconds) / LIFE).max(0.0);
                    let at = |side: f32| place.model * (nozzle + across * side * HALF_WIDTH * life);
                    (at(-1.0), at(1.0), self.color.with_alpha(0.7 * life * life))
                };
                for (newer, older) in pairs() {
                    let ((a, b, bright), (c, d, faint)) = (edge(newer), edge(older));
                    builder.face([a, b, c], [bright, bright, faint]);
                    builder.face([c, b, d], [faint, bright, faint]);
                }
            }
        }
        builder
    }
}

pub(super) fn plugin(app: &mut App) {
    let systems = draw.after(TransformSystems::Propagate).before(bevy::asset::AssetEventSystems);
    app.add_systems(PostUpdate, systems);
}

fn draw(
    mut commands: Commands,
    time: Res<Time>,
    mut trails: Query<(Entity, &mut Trail, Option<&Mesh3d>)>,
    models: Query<&GlobalTransform>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    if time.delta_secs() == 0.0 {
        return;
    }
    let seconds = time.elapsed_secs();
    for (entity, mut trail, mesh) in &mut trails {
        let Ok(&model) = models.get(trail.model) else {
            commands.entity(entity).despawn();
            continue;
        };
        trail.extend(Place { model, seconds });
        if trail.places.len() < 2 {
            continue;
        }
        let ribbons = Mesh::from(trail.ribbons(seconds));
        if let Some(mut mesh) = mesh.and_then(|mesh| meshes.get_mut(mesh)) {
            *mesh = ribbons;
            continue;
        }
        commands.entity(entity).insert(Mesh3d(meshes.add(ribbons)));
    }
}
