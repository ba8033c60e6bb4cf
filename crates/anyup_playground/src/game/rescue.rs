//! Brings back a player who has fallen out of the level.

use bevy::prelude::*;
use bevy_anyup::prelude::*;
use bevy_anyup::scene::{SceneMover, Script, SpawnedScene};
use bevy_anyup::{Action, Actions};

use crate::player::Player;

/// Nobody with ground this near, in metres, is lost.
const NEAR_GROUND: f32 = 20.0;

pub(super) fn respawn_if_lost(
    world: AnyupQuery,
    scene: Res<SpawnedScene>,
    player: Single<
        (&Walker, &WalkerState, &SceneMover, &mut Actions),
        (With<Player>, Without<Script>),
    >,
) {
    let (walker, state, mover, mut actions) = player.into_inner();
    let (position, start) = (state.position(), scene.movers[mover.0].position);
    let lands_along = |way| world.cast_ray(position, way, f32::MAX, walker.layers).is_some();
    let is_lost = !state.is_grounded()
        && position.distance(start) > NEAR_GROUND
        && world.nearest(position, NEAR_GROUND, walker.layers).is_none()
        && !lands_along(world.gravity_at(position))
        && !lands_along(state.velocity());
    if is_lost {
        actions.push(Action::Teleport(start));
    }
}
