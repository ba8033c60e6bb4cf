//! The rules that make a game of a scene. Each acts through a mover's
//! [`Actions`](bevy_anyup::Actions) or the scene's [`Edits`](bevy_anyup::scene::Edits), so that it
//! is recorded and replayed.

mod autopilot;
mod balls;
mod flourish;
mod quest;
mod rescue;
mod tussle;

use bevy::prelude::*;

pub(crate) use balls::MUZZLE;
pub(crate) use flourish::{Flourish, FlourishKind};
pub use quest::{Phase, Quest};
pub(crate) use tussle::Spin;

pub(crate) fn plugin(app: &mut App) {
    let quest = (quest::gather, quest::board, quest::finish, autopilot::seek).chain();
    let balls = (balls::throw, balls::fire_cannons, balls::clear_away, tussle::bowl_over).chain();
    let rules = (quest, balls, tussle::spin, tussle::butt, rescue::fetch_back);
    app.init_resource::<Quest>()
        .add_message::<Flourish>()
        .add_observer(quest::begin)
        .add_observer(autopilot::engage)
        .add_systems(FixedUpdate, rules.chain())
        .add_systems(FixedLast, tussle::follow_spins);
}
