//! Draws each mover, and each ghost, as a fox, a yak or a ship.

use std::collections::HashMap;

use anyup::camera::{ChaseMode, FollowMode};
use anyup_scene::{Errand, Mover, WalkerSetup};
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::SceneMover;

use super::assets::{Drawn, ModelAssets, color_of};
use super::pose::{CreaturePose, Joint, Part};
use super::trail::Trail;
use super::{fox, ship, yak};
use crate::palette::ORANGE;
use crate::player::{MainCamera, Player};
use crate::recording::GhostOf;
use crate::stage::Stage;

/// The model of a mover: its child, which is hidden when the camera is inside it.
#[derive(Component)]
#[require(Transform, Visibility)]
struct MoverModel;

/// A ship's flames, and the racer whose throttle they follow.
#[derive(Component)]
#[require(NotShadowCaster)]
struct Flames(Entity);

/// The parts made so far, by whether they are a yak's and by colour, so that a crowd shares them.
type PartCache = HashMap<(bool, Option<[u8; 3]>), Vec<(Joint, Transform, Drawn)>>;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn_models, spawn_ghost_models, scale_flames, hide_in_first_person));
}

fn spawn_models(
    mut commands: Commands,
    stage: Res<Stage>,
    movers: Query<(Entity, &SceneMover), Added<SceneMover>>,
    mut assets: ModelAssets,
) {
    let mut cache = PartCache::new();
    for (entity, index) in &movers {
        let mover = &stage.tuned.movers[index.0];
        let model_root = commands.spawn((MoverModel, ChildOf(entity))).id();
        if let Some(walker) = mover.walker() {
            let made =
                cache.entry((is_yak(mover, walker), mover.look.color)).or_insert_with(|| {
                    let drawn = |part: Part| {
                        let place = Transform::from_translation(part.pivot);
                        (
                            part.joint,
                            place,
                            assets.with_shared_material(part.builder, |shared| &shared.matte),
                        )
                    };
                    creature(mover, walker).into_iter().map(drawn).collect()
                });
            commands.entity(entity).insert(Gait::default());
            commands
                .entity(model_root)
                .insert((CreaturePose::default(), Children::spawn(made.clone())));
        } else if let Some(racer) = mover.racer() {
            let paint = color_of(&mover.look).unwrap_or_else(|| ship_color(index.0));
            let hull = assets.with_shared_material(ship::hull(paint), |shared| &shared.glossy);
            let flames = assets.with_shared_material(ship::flames(paint), |shared| &shared.glow);
            let flames = (Flames(entity), flames, Transform::from_xyz(0.0, 0.0, ship::NOZZLE.z));
            let size = Transform::from_scale(Vec3::splat(racer.config.radius));
            let model = commands.spawn((hull, size, ChildOf(model_root), children![flames])).id();
            commands.entity(model_root).insert(Hull);
            commands.spawn((
                Trail::behind(model, paint.lighter(0.1)),
                MeshMaterial3d(assets.shared.glow.clone()),
            ));
        }
    }
}

fn spawn_ghost_models(
    mut commands: Commands,
    stage: Res<Stage>,
    ghosts: Query<(Entity, &GhostOf), Added<GhostOf>>,
    mut assets: ModelAssets,
) {
    for (ghost, index) in &ghosts {
        let mover = &stage.tuned.movers[index.0];
        let (parts, size) = match mover.walker() {
            Some(walker) => (creature(mover, walker), walker.config.height),
            None => {
                let hull = Part::new(Joint::Trunk, [0.0; 3], ship::hull(Color::WHITE));
                (vec![hull], mover.racer().map_or(1.0, |racer| racer.config.radius))
            }
        };
        for part in parts {
            let place =
                Transform::from_translation(part.pivot * size).with_scale(Vec3::splat(size));
            let drawn = assets.with_shared_material(part.builder, |shared| &shared.ghostly);
            commands.spawn((drawn, place, NotShadowCaster, ChildOf(ghost)));
        }
    }
}

/// Unless its `look` says otherwise, a walker is a yak if it chases, or if that is its name.
fn is_yak(mover: &Mover, walker: &WalkerSetup) -> bool {
    match mover.look.name.as_str() {
        "" => {
            matches!(walker.errand, Some(Errand::Chase(_)))
                || mover.name.to_lowercase().contains("yak")
        }
        look => look == "yak",
    }
}

fn creature(mover: &Mover, walker: &WalkerSetup) -> Vec<Part> {
    let parts = if is_yak(mover, walker) { yak::parts } else { fox::parts };
    parts(color_of(&mover.look))
}

/// Hues a golden angle apart, so that ships near each other on the grid differ most.
fn ship_color(index: usize) -> Color {
    ORANGE.rotate_hue(137.5 * index as f32)
}

fn scale_flames(
    time: Res<Time>,
    racers: Query<&RacerState>,
    mut flames: Query<(&Flames, &mut Transform)>,
) {
    for (flames, mut transform) in &mut flames {
        let Ok(racer) = racers.get(flames.0) else { continue };
        let power = racer.input().throttle * if racer.is_boosting() { 2.2 } else { 1.0 };
        transform.scale.z = (0.25 + power) * (1.0 + 0.1 * (time.elapsed_secs() * 47.0).sin());
    }
}

fn hide_in_first_person(
    eye: Single<AnyOf<(&FollowCamera, &ChaseCamera)>, With<MainCamera>>,
    player: Single<Entity, With<Player>>,
    mut models: Query<(&ChildOf, &mut Visibility), With<MoverModel>>,
) {
    let is_within = eye.0.is_some_and(|follow| follow.config.mode == FollowMode::FirstPerson)
        || eye.1.is_some_and(|chase| chase.config.mode == ChaseMode::Cockpit);
    for (child_of, mut visibility) in &mut models {
        let is_hidden = is_within && child_of.parent() == *player;
        visibility.set_if_neq(if is_hidden { Visibility::Hidden } else { Visibility::Inherited });
    }
}
