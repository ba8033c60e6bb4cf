//! A warm sun and a cool fill that follow the player's up, so that no underside is left dark.

use anyup::frame::{Frame, ease};
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;

use super::quality::Quality;
use crate::player::Player;

/// Per second: how fast the lights come round to a new up.
const FOLLOW_RATE: f32 = 3.0;

/// Where a light shines from, in the frame of the player's ground.
#[derive(Component)]
struct LightSource(Vec3);

pub(super) fn plugin(app: &mut App) {
    let color = Color::srgb(0.86, 0.84, 1.0);
    app.insert_resource(GlobalAmbientLight { color, brightness: 620.0, ..default() })
        .add_systems(Startup, spawn)
        .add_systems(Update, follow_player);
}

fn spawn(mut commands: Commands, quality: Res<Quality>) {
    let sun = DirectionalLight {
        color: Color::srgb(1.0, 0.93, 0.8),
        illuminance: 3100.0,
        shadow_maps_enabled: true,
        ..default()
    };
    let cascades = CascadeShadowConfigBuilder {
        num_cascades: quality.shadow_cascades(),
        first_cascade_far_bound: 14.0,
        maximum_distance: 60.0,
        ..default()
    };
    commands.spawn((LightSource(Vec3::new(-0.45, 1.0, 0.7)), sun, cascades.build()));
    let fill =
        DirectionalLight { color: Color::srgb(0.6, 0.62, 1.0), illuminance: 1000.0, ..default() };
    commands.spawn((LightSource(Vec3::new(1.0, -0.1, 0.1)), fill));
}

fn follow_player(
    time: Res<Time>,
    player: Single<&Transform, With<Player>>,
    mut lamps: Query<(&LightSource, &mut Transform), Without<Player>>,
    mut ground: Local<Frame>,
) {
    let up = *player.up();
    let turn = ground.up().angle_between(up) * ease(FOLLOW_RATE, time.delta_secs());
    *ground = ground.rolled_toward(up, turn);
    for (lamp, mut transform) in &mut lamps {
        let shine = Transform::default().looking_to(-lamp.0, Vec3::Y);
        transform.rotation = ground.rotation() * shine.rotation;
    }
}
