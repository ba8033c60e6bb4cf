//! Which mover is the player's, and how the controls and the camera reach it.

use anyup::camera::{ChaseMode, FollowMode};
use anyup_scene::Setup;
use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::{SceneMover, Script, SpawnedScene};

use crate::controls::{Controls, Order, Reading};
use crate::stage::Stage;

/// The mover that the camera follows and the controls steer.
#[derive(Component)]
pub struct Player;

/// The entity that the scene is seen from.
#[derive(Component)]
#[require(Transform)]
pub(crate) struct Eye;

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

/// Gives the [`Eye`] the camera that the scene has for the player.
pub(crate) struct AimCamera;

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

impl Command for AimCamera {
    type Out = ();

    fn apply(self, world: &mut World) {
        _ = world.run_system_cached(aim_camera);
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.world_mut().spawn(Eye);
    let systems = (next_mover, next_view, take_over, walk, drive).chain();
    app.init_resource::<Autoplay>()
        .add_systems(PreUpdate, systems.after(Reading).after(crate::stage::Staging))
        .add_observer(let_go);
}

fn aim_camera(
    mut commands: Commands,
    stage: Res<Stage>,
    player: Single<(Entity, &SceneMover), With<Player>>,
    eye: Single<(Entity, Option<&FollowCamera>, Option<&ChaseCamera>), With<Eye>>,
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

fn next_mover(
    mut commands: Commands,
    mut orders: MessageReader<Order>,
    scene: Res<SpawnedScene>,
    player: Single<(Entity, &SceneMover), With<Player>>,
    resting: Query<(), With<Paused>>,
) {
    if !orders.read().any(|order| *order == Order::NextMover) {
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

fn next_view(
    mut orders: MessageReader<Order>,
    stage: Res<Stage>,
    player: Single<&SceneMover, With<Player>>,
    mut eye: Single<AnyOf<(&mut FollowCamera, &mut ChaseCamera)>, With<Eye>>,
) {
    for _ in orders.read().filter(|order| **order == Order::NextView) {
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

fn take_over(
    mut commands: Commands,
    controls: Res<Controls>,
    player: Single<Entity, With<Player>>,
) {
    if controls.is_touched() {
        commands.entity(*player).remove::<Autopilots>();
    }
}

/// A mover that the player has left does not run on with the last keys held.
fn let_go(
    left: On<Remove, Player>,
    mut movers: Query<AnyOf<(&mut WalkerControls, &mut RacerControls)>>,
) {
    match movers.get_mut(left.entity) {
        Ok((Some(mut walker), _)) => walker.input = default(),
        Ok((_, Some(mut racer))) => racer.input = default(),
        _ => {}
    }
}

fn walk(
    controls: Res<Controls>,
    mut camera: Single<&mut FollowCamera, With<Eye>>,
    mut walker: Single<&mut WalkerControls, With<Player>>,
) {
    camera.look(controls.look.x, controls.look.y);
    walker.input = WalkerInput::default()
        .with_toward(camera.steer(controls.stick))
        .with_jump(controls.jump)
        .with_crouch(controls.crouch)
        .with_dash(controls.dash);
}

fn drive(controls: Res<Controls>, mut racer: Single<&mut RacerControls, With<Player>>) {
    racer.input = RacerInput::default()
        .with_throttle(controls.throttle)
        .with_reverse(controls.brake)
        .with_steer(controls.steer)
        .with_pitch(controls.pitch)
        .with_left_brake(controls.left_brake)
        .with_right_brake(controls.right_brake)
        .with_boost(controls.boost);
}
