//! The camera that follows the player's mover.

use anyup::camera::{ChaseMode, FollowMode};
use anyup_scene::Setup;
use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::SceneMover;

use super::Player;
use crate::controls::Shortcut;
use crate::stage::Stage;

/// The entity that the scene is seen from.
#[derive(Component)]
#[require(Transform)]
pub(crate) struct MainCamera;

/// Gives the [`MainCamera`] the camera that the scene has for the player.
pub(crate) struct AimCamera;

impl Command for AimCamera {
    type Out = ();

    fn apply(self, world: &mut World) {
        _ = world.run_system_cached(aim_camera);
    }
}

fn aim_camera(
    mut commands: Commands,
    stage: Res<Stage>,
    player: Single<(Entity, &SceneMover), With<Player>>,
    eye: Single<(Entity, Option<&FollowCamera>, Option<&ChaseCamera>), With<MainCamera>>,
) {
    let ((target, mover), (eye, follow, chase)) = (*player, *eye);
    let mut eye = commands.entity(eye);
    match &stage.tuned.movers[mover.0].setup {
        Setup::Walker(walker) => {
            let running = follow.copied().filter(|camera| camera.target == target);
            let camera = running.unwrap_or(FollowCamera::new(target));
            eye.remove::<ChaseCamera>().insert(camera.with_config(walker.camera));
        }
        Setup::Racer(racer) => {
            let running = chase.copied().filter(|camera| camera.target == target);
            let camera = running.unwrap_or(ChaseCamera::new(target));
            eye.remove::<FollowCamera>().insert(camera.with_config(racer.camera));
        }
        _ => {}
    }
}

pub(super) fn next_view(
    mut shortcuts: MessageReader<Shortcut>,
    stage: Res<Stage>,
    player: Single<&SceneMover, With<Player>>,
    mut eye: Single<AnyOf<(&mut FollowCamera, &mut ChaseCamera)>, With<MainCamera>>,
) {
    for _ in shortcuts.read().filter(|shortcut| **shortcut == Shortcut::NextView) {
        match (&mut *eye, stage.tuned.movers[player.0].walker()) {
            ((Some(follow), _), Some(walker)) => {
                let mode = match follow.config.mode {
                    FollowMode::Orbit => FollowMode::FirstPerson,
                    FollowMode::FirstPerson if walker.config.ring.is_some() => FollowMode::SideOn,
                    FollowMode::FirstPerson => FollowMode::Isometric,
                    _ => FollowMode::Orbit,
                };
                let usual = walker.camera.with_mode(mode).with_offset(None).with_fov(None);
                follow.config = if mode == walker.camera.mode { walker.camera } else { usual };
            }
            ((_, Some(chase)), _) => {
                let is_outside = chase.config.mode == ChaseMode::Chase;
                chase.config.mode = if is_outside { ChaseMode::Cockpit } else { ChaseMode::Chase };
            }
            _ => {}
        }
    }
}
