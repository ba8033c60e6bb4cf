//! Which mover is the player's.

mod camera;
mod steering;

use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::{SceneMover, Script, SpawnedScene};

use crate::controls::{Controls, Reading, Shortcut};
use crate::stage::Stage;
pub(crate) use camera::{AimCamera, MainCamera};

/// The mover that the camera follows and the controls steer.
#[derive(Component)]
pub struct Player;

/// What moves the player's mover until a control is touched.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Autoplay {
    /// Its script, errand or driver, but only in a user's file.
    #[default]
    Files,
    /// Its script, errand or driver.
    Scripts,
    /// The same, or else an autopilot that gathers the stars.
    Demo,
}

/// All that can steer a mover in the player's place.
type Autopilots = (Script, Agent, AiDriver);

/// Makes a mover the player's.
pub(crate) struct Possess(pub(crate) Entity);

impl Command for Possess {
    type Out = ();

    fn apply(self, world: &mut World) {
        let mut last = world.query_filtered::<Entity, With<Player>>();
        if let Ok(last) = last.single(world) {
            world.entity_mut(last).remove::<Player>();
        }
        let is_file = world.resource::<Stage>().source.file().is_some();
        if !is_file && *world.resource::<Autoplay>() == Autoplay::Files {
            world.entity_mut(self.0).remove::<Autopilots>();
        }
        world.entity_mut(self.0).insert(Player);
        AimCamera.apply(world);
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.world_mut().spawn(MainCamera);
    let systems =
        (next_mover, camera::next_view, take_over, steering::walk, steering::drive).chain();
    app.init_resource::<Autoplay>()
        .add_systems(PreUpdate, systems.after(Reading).after(crate::stage::SceneChanges))
        .add_observer(steering::clear_input);
}

fn next_mover(
    mut commands: Commands,
    mut shortcuts: MessageReader<Shortcut>,
    scene: Res<SpawnedScene>,
    player: Single<(Entity, &SceneMover), With<Player>>,
    resting: Query<(), With<Paused>>,
) {
    if !shortcuts.read().any(|shortcut| *shortcut == Shortcut::NextMover) {
        return;
    }
    let ((last, mover), movers) = (*player, scene.mover_entities());
    let mut others = movers.iter().cycle().skip(mover.0 + 1).take(movers.len() - 1);
    if let Some(&next) = others.find(|&&other| !resting.contains(other)) {
        // The new mover goes on as it was until a control is touched.
        commands.entity(last).remove::<Player>();
        commands.entity(next).insert(Player);
        commands.queue(AimCamera);
    }
}

fn take_over(
    mut commands: Commands,
    controls: Res<Controls>,
    player: Single<Entity, With<Player>>,
) {
    if controls.is_touched() {
        commands.entity(*player).remove::<Autopilots>();
    }
}
