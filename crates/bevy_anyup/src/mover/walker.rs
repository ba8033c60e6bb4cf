//! A walker's components.

use anyup::Context;
use anyup::surface::Impact;
use anyup::walker::{self as core, WalkerConfig, WalkerEvents, WalkerInput};
use anyup::world::Action;
use anyup::world::stage::Controls;
use bevy::prelude::*;

use super::state::state;
use super::{Actions, Mover, Waiting};
use crate::id::NeedsId;
use crate::place::{Driven, release};

/// Makes an entity walk, in any gravity. Its origin is its feet, and it faces its own -Z.
///
/// Steer it with [`WalkerControls`], read it through [`WalkerState`] and [`WalkerMessage`], and
/// teleport it by writing its `Transform`. The settings can be changed at any time. Its scale is
/// left to the model: the capsule's size is in the settings.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Deref, DerefMut)]
#[require(WalkerControls, Actions, Driven, NeedsId)]
#[component(on_remove = release::<(WalkerState, Waiting)>)]
#[reflect(Component, Default, Debug)]
pub struct Walker(pub WalkerConfig);

/// What a player or an AI asks of a [`Walker`]. Each value holds until it is changed.
///
/// Write it in any schedule. A button that is down for one frame between two ticks still counts.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Deref, DerefMut)]
#[reflect(Component, Default, Debug)]
pub struct WalkerControls {
    /// The sticks and buttons as they are now.
    #[deref]
    pub input: WalkerInput,
    /// What a script holds in their place.
    #[reflect(ignore)]
    pub(crate) scripted: Option<WalkerInput>,
    #[reflect(ignore)]
    pub(crate) held: Controls<WalkerInput>,
}

state! {
    /// Where a [`Walker`] is and what it is doing. A copy of it is a snapshot.
    ///
    /// It is inserted with the walker or, if that must wait for ground to load, when it starts.
    WalkerState(core::Walker), WalkerEvents, saved as "WalkerState"
}

impl WalkerState {
    /// The input of its latest step: the game's with any press that was kept, or its agent's.
    pub fn input(&self) -> WalkerInput {
        self.running.input()
    }

    /// Throws it, and takes away its control for some `seconds`. That holds also if it is
    /// teleported in this tick.
    pub fn knock_back(&mut self, velocity: Vec3, seconds: f32) {
        self.running.now.knock_back(velocity, seconds);
        self.history.thrown = Some(Action::KnockBack { velocity, seconds });
    }

    /// Bounces it off a spring or a head, with its air jumps back. That holds also if it is
    /// teleported in this tick.
    pub fn bounce(&mut self, velocity: Vec3) {
        self.running.now.bounce(velocity);
        self.history.thrown = Some(Action::Bounce(velocity));
    }

    /// Puts it at `feet`, at rest and upright. It touches nothing on the way, and its camera cuts.
    pub fn teleport(&mut self, feet: Vec3, facing: Vec3, config: &WalkerConfig, context: &Context) {
        self.running.now.teleport(feet, facing, config, context);
        self.running.arrive();
        self.history.thrown = None;
    }
}

/// Something happened to a walker in a tick: it landed, jumped or hit a wall, say.
#[derive(Message, Clone, Copy, Debug, Deref)]
#[non_exhaustive]
pub struct WalkerMessage {
    /// The walker.
    pub entity: Entity,
    /// All that happened to it.
    #[deref]
    pub events: WalkerEvents,
}

impl Mover for Walker {
    type Core = core::Walker;
    type State = WalkerState;
    type Controls = WalkerControls;
    type Message = WalkerMessage;

    fn controls(controls: &mut WalkerControls) -> &mut Controls<WalkerInput> {
        controls.held.input = controls.scripted.unwrap_or(controls.input);
        &mut controls.held
    }

    fn message(entity: Entity, events: WalkerEvents) -> WalkerMessage {
        WalkerMessage { entity, events }
    }

    fn pushed(events: WalkerEvents) -> Option<Impact> {
        events.pushed
    }

    fn mass(&self) -> f32 {
        self.mass
    }
}
