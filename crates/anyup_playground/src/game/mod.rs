//! The rules that make a game of a scene. Each acts through a mover's
//! [`Actions`](bevy_anyup::Actions) or the scene's [`Edits`](bevy_anyup::scene::Edits), so that it
//! is recorded and replayed.

mod autopilot;
mod balls;
mod burst;
mod knockback;
mod quest;
mod rescue;

use bevy::prelude::*;

pub(crate) use balls::MUZZLE;
pub(crate) use burst::{Burst, BurstKind};
pub(crate) use knockback::Spin;
pub use quest::{Phase, Quest};

pub(crate) fn plugin(app: &mut App) {
    let quest = (quest::gather, quest::board, quest::finish, autopilot::seek).chain();
    let balls =
        (balls::throw, balls::fire_cannons, balls::remove_oldest, knockback::bowl_over).chain();
    let rules = (quest, balls, knockback::spin, knockback::butt, rescue::respawn_if_lost);
    app.init_resource::<Quest>()
        .add_message::<Burst>()
        .add_observer(quest::begin)
        .add_observer(autopilot::engage)
        .add_systems(FixedUpdate, rules.chain())
        .add_systems(FixedLast, knockback::follow_spins);
}
