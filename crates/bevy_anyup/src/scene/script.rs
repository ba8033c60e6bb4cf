//! A scene's written-down input.

use std::sync::Arc;

use anyup::camera::FollowRig;
use anyup::racer::RacerInput;
use anyup_scene::{Mover, Setup, WalkerSetup};
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

use super::SpawnedScene;
use crate::index::Index;
use crate::{Actions, Clock, FollowCamera, Paused, StableId};
use crate::{RacerControls, Walker, WalkerControls, WalkerState};

/// Plays a mover's `input` from its scene, in place of its controls. Remove it to take over.
#[derive(Component, Clone, Debug)]
#[component(on_remove = clear_scripted_input)]
pub struct Script(Part);

#[derive(Clone, Debug)]
enum Part {
    /// With the camera that it steers by, if it does.
    Walker(Arc<WalkerSetup>, Option<Box<FollowRig>>),
    Racer(anyup_scene::Script<RacerInput>),
}

impl Script {
    /// The script of `mover`, if it has one.
    pub(super) fn of(mover: &Mover) -> Option<Self> {
        Some(Self(match &mover.setup {
            Setup::Walker(setup) if !setup.script.is_empty() => {
                Part::Walker(Arc::new(setup.clone()), setup.steers_by_camera().then(default))
            }
            Setup::Racer(setup) if !setup.script.is_empty() => Part::Racer(setup.script.clone()),
            _ => return None,
        }))
    }
}

fn clear_scripted_input(mut world: DeferredWorld, context: HookContext) {
    world
        .get_mut::<WalkerControls>(context.entity)
        .into_iter()
        .for_each(|mut it| it.scripted = None);
    world
        .get_mut::<RacerControls>(context.entity)
        .into_iter()
        .for_each(|mut it| it.scripted = None);
}

/// Ends a mover's script. Its controls stay as that left them, until the game writes them.
pub(super) fn take_over(mover: &mut EntityWorldMut) {
    if let Some(mut controls) = mover.get_mut::<WalkerControls>() {
        controls.input = controls.scripted.unwrap_or(controls.input);
    }
    if let Some(mut controls) = mover.get_mut::<RacerControls>() {
        controls.input = controls.scripted.unwrap_or(controls.input);
    }
    mover.remove::<Script>();
}

/// The running tick, counted from 0.
pub(super) fn tick_of(clock: &Clock) -> u64 {
    clock.ticks().saturating_sub(1)
}

pub(super) fn walk(
    (clock, scene): (Res<Clock>, Res<SpawnedScene>),
    mut walkers: Query<(&mut Script, &mut WalkerControls, &mut Actions, Has<Paused>)>,
    mut cameras: Query<&mut FollowCamera>,
) {
    let (tick, hz) = (tick_of(&clock), scene.hz);
    for (mut script, mut controls, mut actions, paused) in &mut walkers {
        let Part::Walker(setup, rig) = &mut script.0 else { continue };
        let mut gamepad = setup.script.controls(tick, hz);
        if let Some(rig) = rig {
            gamepad.input.toward += rig.steer(gamepad.stick);
            let look = setup.script.look(tick, hz);
            rig.look(look.x, look.y);
        }
        controls.scripted = Some(gamepad.input);
        let acts = !paused && controls.held.overruled.is_none();
        actions.queued.extend(setup.script.actions(tick, hz).filter(|_| acts));
    }
    let script = |camera: &Mut<FollowCamera>| match walkers.get(camera.target) {
        Ok((Script(Part::Walker(setup, _)), ..)) => Some(&setup.script),
        _ => None,
    };
    for (mut camera, look) in anyup_scene::Script::looks(&mut cameras, script, tick, hz) {
        camera.look(look.x, look.y);
    }
}

pub(super) fn drive(
    (clock, scene): (Res<Clock>, Res<SpawnedScene>),
    mut racers: Query<(&Script, &mut RacerControls, &mut Actions, Has<Paused>)>,
) {
    let (tick, hz) = (tick_of(&clock), scene.hz);
    for (script, mut controls, mut actions, paused) in &mut racers {
        let Part::Racer(script) = &script.0 else { continue };
        controls.scripted = Some(script.controls(tick, hz));
        let acts = !paused && controls.held.overruled.is_none();
        actions.queued.extend(script.actions(tick, hz).filter(|_| acts));
    }
}

/// Has the camera of each script follow for a tick or, with `FIRST`, take its first shot.
pub(super) fn step_script_cameras<const FIRST: bool>(
    (index, clock): (Res<Index>, Res<Clock>),
    mut walkers: Query<(&mut Script, &StableId, &Walker, &WalkerState)>,
) {
    let context = index.context(if FIRST { 0.0 } else { clock.dt() });
    for (mut script, id, walker, state) in &mut walkers {
        if let Part::Walker(setup, Some(rig)) = &mut script.0 {
            let target = state.follow_target(walker, id.get(), state.running.teleported());
            rig.step(&setup.camera, target, &context);
        }
    }
}
