//! Pickups are stars that turn and bob. A goal is a beam of light, with a ship in it if it asks.

use anyup_scene::Marker;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::{SceneGoal, ScenePickup};

use super::assets::{ModelAssets, color_of};
use super::builder::{ModelBuilder, section};
use super::{props, ship};
use crate::palette::{GOLD, TEAL};
use crate::stage::Stage;

/// Turns this many radians a second, and bobs.
#[derive(Component)]
struct Hover(f32);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_stars, draw_goals, hover));
}

fn draw_stars(
    mut commands: Commands,
    pickups: Query<Entity, Added<ScenePickup>>,
    mut assets: ModelAssets,
) {
    let mut made = None;
    for pickup in &pickups {
        let star = made.get_or_insert_with(|| {
            assets.with_shared_material(props::star(), |shared| &shared.golden)
        });
        let stand = (Upright, Transform::IDENTITY, Visibility::default(), ChildOf(pickup));
        commands.spawn((stand, children![(star.clone(), Hover(2.2))]));
    }
}

fn draw_goals(
    mut commands: Commands,
    stage: Res<Stage>,
    goals: Query<(Entity, &SceneGoal), Added<SceneGoal>>,
    mut assets: ModelAssets,
) {
    for (goal, index) in &goals {
        let Marker { look, radius, .. } = &stage.tuned.goals[index.0];
        let light = |height: f32, alpha| {
            section([0.0, height * radius, 0.0], 0.9 * radius, TEAL.with_alpha(alpha))
        };
        let beam =
            ModelBuilder::default().tube(&[light(-1.0, 0.12), light(0.5, 0.04), light(5.0, 0.0)]);
        let beam = (assets.with_shared_material(beam, |shared| &shared.glow), NotShadowCaster);
        let beam = commands.spawn((beam, Upright, ChildOf(goal))).id();
        if look.name == "ship" {
            let hull = assets
                .with_shared_material(ship::hull(color_of(look).unwrap_or(GOLD)), |shared| {
                    &shared.glossy
                });
            commands.spawn((
                hull,
                Hover(0.3),
                Transform::from_scale(Vec3::splat(0.8)),
                ChildOf(beam),
            ));
        }
    }
}

fn hover(time: Res<Time>, mut models: Query<(&Hover, &mut Transform)>) {
    for (hover, mut transform) in &mut models {
        transform.rotation = Quat::from_rotation_y(hover.0 * time.elapsed_secs());
        transform.translation.y = 0.1 + 0.1 * (time.elapsed_secs() * 2.5).sin();
    }
}
