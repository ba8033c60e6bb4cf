//! A scene's written-down input, and what a game does to a mover besides.

use std::sync::Arc;

use anyup::Context;
use anyup::racer::RacerInput;
use anyup_scene::{Action, RacerSetup, Viewpoint, WalkerSetup};
use bevy::prelude::*;

use super::SpawnedScene;
use crate::grass::GrassCutter;
use crate::{AnyupQuery, Clock, FollowCamera, Paused, Placement, StableId};
use crate::{Racer, RacerControls, RacerState, Walker, WalkerControls, WalkerState};

/// Plays a mover's `input` from its scene, in place of its controls. Remove it to take over.
#[derive(Component, Clone, Debug)]
pub struct Script(Part);

#[derive(Clone, Debug)]
enum Part {
    Walker(Arc<WalkerSetup>, Box<Viewpoint>),
    Racer(Arc<anyup_scene::Script<RacerInput>>),
}

impl Script {
    pub(super) fn for_walker(
        setup: &WalkerSetup,
        walker: &anyup::walker::Walker,
        context: &Context,
    ) -> Self {
        Self(Part::Walker(
            Arc::new(setup.clone()),
            Box::new(Viewpoint::new(setup, walker, context)),
        ))
    }

    pub(super) fn for_racer(setup: &RacerSetup) -> Self {
        Self(Part::Racer(Arc::new(setup.script.clone())))
    }
}

/// Launches, teleports and cuts for a scene's mover. Unlike those that a game makes directly, they
/// are recorded and replayed.
#[derive(Component, Clone, Debug, Default)]
pub struct Actions {
    queued: Vec<Action>,
    done: Vec<Action>,
}

impl Actions {
    /// Does `action` in the next tick.
    pub fn push(&mut self, action: Action) {
        self.queued.push(action);
    }

    pub(super) fn replace(&mut self, actions: impl Iterator<Item = Action>) {
        self.queued.splice(.., actions);
    }

    /// What was done in the last tick.
    pub fn done(&self) -> &[Action] {
        &self.done
    }
}

/// The running tick, counted from 0.
pub(super) fn tick_of(clock: &Clock) -> u64 {
    clock.ticks().saturating_sub(1)
}

pub(super) fn walk(
    (clock, scene): (Res<Clock>, Res<SpawnedScene>),
    mut walkers: Query<
        (&mut Script, &WalkerState, &mut WalkerControls, &mut Actions),
        Without<Paused>,
    >,
) {
    for (mut script, state, mut controls, mut actions) in &mut walkers {
        let Part::Walker(setup, viewpoint) = &mut script.0 else { continue };
        let gamepad = setup.script.controls(tick_of(&clock), scene.hz);
        actions.queued.extend(setup.script.actions(tick_of(&clock), scene.hz));
        controls.overruled = Some(match controls.overruled {
            Some(steered) => gamepad.beside(steered),
            None => viewpoint.input(gamepad, state),
        });
    }
}

pub(super) fn drive(
    (clock, scene): (Res<Clock>, Res<SpawnedScene>),
    mut racers: Query<(&Script, &mut RacerControls, &mut Actions), Without<Paused>>,
) {
    for (script, mut controls, mut actions) in &mut racers {
        let Part::Racer(script) = &script.0 else { continue };
        actions.queued.extend(script.actions(tick_of(&clock), scene.hz));
        controls.overruled.get_or_insert_with(|| script.controls(tick_of(&clock), scene.hz));
    }
}

type Either<'a> =
    (Option<(&'a Walker, &'a mut WalkerState)>, Option<(&'a Racer, &'a mut RacerState)>);

pub(super) fn act(world: AnyupQuery, mut movers: Query<(&mut Actions, &mut Placement, Either)>) {
    for (actions, mut placement, (mut walker, mut racer)) in &mut movers {
        let Actions { queued, done } = actions.into_inner();
        done.clear();
        done.append(queued);
        for action in done {
            let pose = if let Some((walker, state)) = &mut walker {
                action.on_walker(state, walker, &world.context());
                state.pose()
            } else if let Some((racer, state)) = &mut racer {
                action.on_racer(state, racer, &world.context());
                state.pose()
            } else {
                continue;
            };
            if pose.position != placement.pose().position {
                placement.teleport(pose);
            }
        }
    }
}

pub(super) fn cut(
    mut cutter: GrassCutter,
    movers: Query<(&StableId, &Actions, AnyOf<(&WalkerState, &RacerState)>)>,
) {
    let mut cuts = Vec::new();
    for (&id, actions, (walker, racer)) in movers.iter().filter(|(_, it, _)| !it.done.is_empty()) {
        let pose = walker.map(|it| it.pose()).or(racer.map(|it| it.pose()));
        cuts.extend(actions.done.iter().filter_map(|action| Some((id, action.cut(pose?)?))));
    }
    cuts.sort_by_key(|(id, _)| *id);
    cuts.into_iter().for_each(|(_, cut)| _ = cutter.cut(cut));
}

/// Turns the script's own camera, and any that follows its walker.
pub(super) fn film(
    (world, clock, scene): (AnyupQuery, Res<Clock>, Res<SpawnedScene>),
    mut walkers: Query<(&mut Script, &Walker, &WalkerState), Without<Paused>>,
    mut cameras: Query<&mut FollowCamera>,
) {
    let gamepad = |setup: &WalkerSetup| setup.script.controls(tick_of(&clock), scene.hz);
    for (mut script, walker, state) in &mut walkers {
        if let Part::Walker(setup, viewpoint) = &mut script.0
            && viewpoint.steers()
        {
            viewpoint.film(setup, gamepad(setup), state, walker, &world.context());
        }
    }
    for mut camera in &mut cameras {
        if let Ok((Script(Part::Walker(setup, _)), ..)) = walkers.get(camera.target) {
            let turn = gamepad(setup).camera_input(clock.dt());
            camera.look(turn.yaw, turn.pitch);
        }
    }
}
