//! The rules that make a game of a scene. Each acts through a mover's
//! [`Actions`](bevy_anyup::Actions) or the scene's [`Edits`](bevy_anyup::scene::Edits), so that it
//! is recorded and replayed.

mod autopilot;
mod quest;
mod rescue;
mod tussle;

use bevy::prelude::*;

pub use quest::{Phase, Quest};
pub(crate) use tussle::Spin;

/// Something that deserves a puff of particles.
#[derive(Message, Clone, Copy)]
pub(crate) struct Flourish {
    pub(crate) kind: FlourishKind,
    pub(crate) position: Vec3,
    pub(crate) up: Vec3,
}

#[derive(Clone, Copy)]
pub(crate) enum FlourishKind {
    Star,
    Thump,
}

pub(crate) fn plugin(app: &mut App) {
    let quest = (quest::gather, quest::board, quest::finish, autopilot::seek).chain();
    let rules = (quest, tussle::spin, tussle::butt, rescue::fetch_back);
    app.init_resource::<Quest>()
        .add_message::<Flourish>()
        .add_observer(quest::begin)
        .add_observer(autopilot::engage)
        .add_systems(FixedUpdate, rules.chain())
        .add_systems(FixedLast, tussle::follow_spins);
}
