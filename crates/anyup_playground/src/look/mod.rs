//! Everything that is drawn in the scene. The models and textures are all generated.

mod assets;
mod balls;
mod builder;
mod fox;
mod ground;
mod imported;
mod light;
mod markers;
mod movers;
mod noise;
mod picture;
mod pose;
mod props;
mod quality;
mod scenery;
mod ship;
mod sky;
mod sparks;
mod surfaces;
mod track;
mod trail;
mod yak;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;

use crate::player::MainCamera;
pub(crate) use quality::Quality;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<assets::SharedAssets>()
        .add_plugins((sky::plugin, light::plugin, scenery::plugin, markers::plugin))
        .add_plugins((movers::plugin, pose::plugin, trail::plugin, sparks::plugin))
        .add_plugins((balls::plugin, surfaces::plugin))
        .add_systems(PreStartup, |world: &mut World| _ = world.init_resource::<Quality>())
        .add_systems(Startup, set_up_camera);
}

fn set_up_camera(mut commands: Commands, eye: Single<Entity, With<MainCamera>>) {
    let lens = Projection::from(PerspectiveProjection { far: 50_000.0, ..default() });
    let glow = Bloom { intensity: 0.1, ..Bloom::NATURAL };
    commands.entity(*eye).insert((Camera3d::default(), lens, Tonemapping::KhronosPbrNeutral, glow));
}
