//! Puffs of particles: a star's sparkle, and the dust of a thump.

use std::f32::consts::TAU;

use anyup::frame::Frame;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_anyup::scene::FromScene;

use super::assets::ModelAssets;
use super::builder::ModelBuilder;
use super::props;
use crate::game::{Burst, BurstKind};
use crate::palette::CREAM;

const LIFE_SECONDS: f32 = 0.8;
/// In m/s², against the up of the place where they began.
const SINKING: f32 = 9.0;

#[derive(Component)]
#[require(FromScene, NotShadowCaster)]
struct Spark {
    velocity: Vec3,
    up: Vec3,
    size: f32,
    age: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (scatter, fly).chain());
}

fn scatter(
    mut commands: Commands,
    mut bursts: MessageReader<Burst>,
    mut assets: ModelAssets,
    mut seed: Local<u64>,
) {
    for &Burst { kind, position, up } in bursts.read() {
        let (drawn, count, size, spread) = match kind {
            BurstKind::Star => {
                (assets.with_shared_material(props::star(), |it| &it.golden), 12, 0.3, 0.2)
            }
            BurstKind::Thump => {
                let puff = ModelBuilder::default().ball([0.0; 3], [1.0; 3], CREAM);
                (assets.with_shared_material(puff, |it| &it.matte), 8, 0.16, 0.4)
            }
        };
        *seed += 1;
        let mut random = fastrand::Rng::with_seed(*seed);
        for _ in 0..count {
            let frame = Frame::new(up, Vec3::X).turned(TAU * random.f32());
            let velocity =
                frame.forward() * (1.0 + 2.0 * random.f32()) + up * (2.0 + 3.0 * random.f32());
            let place = Transform::from_translation(
                position + frame.forward() * spread * random.f32().sqrt(),
            );
            commands.spawn((
                drawn.clone(),
                place.with_rotation(frame.rotation()),
                Spark { velocity, up, size, age: 0.0 },
            ));
        }
    }
}

fn fly(
    mut commands: Commands,
    time: Res<Time>,
    mut sparks: Query<(Entity, &mut Spark, &mut Transform)>,
) {
    let dt = time.delta_secs();
    for (entity, mut spark, mut transform) in &mut sparks {
        let spark = &mut *spark;
        spark.age += dt / LIFE_SECONDS;
        spark.velocity -= spark.up * SINKING * dt;
        transform.translation += spark.velocity * dt;
        transform.rotate_local_x(9.0 * dt);
        transform.scale = Vec3::splat(spark.size * (1.0 - spark.age.powi(3)).max(0.01));
        if spark.age >= 1.0 {
            commands.entity(entity).despawn();
        }
    }
}
