//! Keeps an engine from writing over the `Transform`s that the plugin moves.
//!
//! An engine writes each body's pose back with rounding of its own, which would be taken for a turn
//! or a teleport by the game.

use bevy::prelude::*;

use crate::place::Driven;
use crate::schedule::AnyupSchedule;
use crate::{AnyupTick, Moving, OnTrajectory, Paused};

/// The `Transform`s that are to be put back.
#[derive(Resource, Default)]
struct Held(Vec<(Entity, Transform)>);

type Ours<B> = (With<B>, Or<(With<Driven>, With<Moving>, With<OnTrajectory>)>);

/// Has each mover and platform with the body component `B` keep its `Transform` through the set
/// `writeback`, which follows the set `step`. A paused one that `is_dynamic` is left to the engine,
/// as a rag doll.
///
/// # Panics
/// If the engine's plugin has not been added.
pub fn hold_transforms<B: Component>(
    app: &mut App,
    [step, writeback]: [impl SystemSet + Clone; 2],
    is_dynamic: fn(&B) -> bool,
) {
    let hold = move |mut held: ResMut<Held>,
                     bodies: Query<(Entity, &Transform, &B, Has<Paused>), Ours<B>>| {
        let kept = bodies.iter().filter(|(.., body, paused)| !(*paused && is_dynamic(body)));
        held.0.extend(kept.map(|(entity, transform, ..)| (entity, *transform)));
    };
    let schedule = AnyupSchedule::holding(app, step.clone()).expect("add the physics plugin first");
    let restore = restore.after(writeback.clone()).before(AnyupTick);
    app.init_resource::<Held>()
        .add_systems(schedule, (hold.after(step).before(writeback), restore));
}

fn restore(mut held: ResMut<Held>, mut transforms: Query<&mut Transform>) {
    for (entity, saved) in held.0.drain(..) {
        transforms.get_mut(entity).into_iter().for_each(|mut it| _ = it.set_if_neq(saved));
    }
}
