//! Everything that is drawn in the scene. The models and textures are all generated.

mod balls;
mod cast;
mod clay;
mod fox;
mod ground;
mod imported;
mod light;
mod markers;
mod noise;
mod picture;
mod pose;
mod props;
mod quality;
mod scenery;
mod ship;
mod sky;
mod sparks;
mod studio;
mod surfaces;
mod track;
mod trail;
mod yak;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;

use crate::player::Eye;
pub(crate) use quality::Quality;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<studio::Finishes>()
        .add_plugins((sky::plugin, light::plugin, scenery::plugin, markers::plugin))
        .add_plugins((cast::plugin, pose::plugin, trail::plugin, sparks::plugin))
        .add_plugins((balls::plugin, surfaces::plugin))
        .add_systems(PreStartup, |world: &mut World| _ = world.init_resource::<Quality>())
        .add_systems(Startup, open_eye);
}

fn open_eye(mut commands: Commands, eye: Single<Entity, With<Eye>>) {
    let lens = Projection::from(PerspectiveProjection { far: 50_000.0, ..default() });
    let glow = Bloom { intensity: 0.1, ..Bloom::NATURAL };
    commands.entity(*eye).insert((Camera3d::default(), lens, Tonemapping::KhronosPbrNeutral, glow));
}
