//! A walker's components.

use anyup::config::{Config, ConfigError};
use anyup::crowd::Solid;
use anyup::frame::Pose;
use anyup::geometry::Capsule;
use anyup::surface::BodyId;
use anyup::walker::{self as core, WalkerConfig, WalkerEvents, WalkerInput};
use anyup::{Context, Scratch};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::latch::Latch;
use super::{Mover, Pressure};
use crate::id::Named;
use crate::place::{Driven, release};

/// Makes an entity walk, in any gravity. Its origin is its feet, and it faces its own -Z.
///
/// Steer it with [`WalkerControls`], read it through [`WalkerState`] and [`WalkerMessage`], and
/// teleport it by writing its `Transform`. The settings can be changed at any time. Its scale is
/// left to the model: the capsule's size is in the settings.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Deref, DerefMut)]
#[require(WalkerControls, Driven, Named)]
#[component(on_remove = release::<WalkerState>)]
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
    #[reflect(ignore)]
    latches: [Latch; 3],
    /// What an agent or a script has it do instead, for one tick.
    #[reflect(ignore)]
    pub(crate) overruled: Option<WalkerInput>,
}

fn buttons(input: &mut WalkerInput) -> [&mut bool; 3] {
    [&mut input.jump, &mut input.crouch, &mut input.dash]
}

/// Where a [`Walker`] is and what it is doing. It is inserted in the walker's first tick, and a
/// copy of it is a snapshot.
#[derive(Component, Reflect, Clone, Copy, Debug, Deref, DerefMut, Serialize, Deserialize)]
#[reflect(opaque, Component, Debug, Clone, Serialize, Deserialize)]
pub struct WalkerState {
    #[deref]
    now: core::Walker,
    #[serde(skip)]
    step: Option<Step>,
}

/// What is known of a step until the next. No later step depends on it.
#[derive(Clone, Copy, Debug)]
struct Step {
    from: core::Walker,
    input: WalkerInput,
    events: WalkerEvents,
}

impl From<core::Walker> for WalkerState {
    fn from(now: core::Walker) -> Self {
        Self { now, step: None }
    }
}

impl WalkerState {
    /// The walker as it was before its latest step.
    pub(crate) fn previous(&self) -> &core::Walker {
        self.step.as_ref().map_or(&self.now, |step| &step.from)
    }

    /// The input of its latest step, with any press that was kept for it.
    pub fn input(&self) -> WalkerInput {
        self.step.as_ref().map(|step| step.input).unwrap_or_default()
    }

    /// What happened in its latest step.
    pub fn events(&self) -> WalkerEvents {
        self.step.as_ref().map(|step| step.events).unwrap_or_default()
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
    type State = WalkerState;
    type Controls = WalkerControls;
    type Message = WalkerMessage;

    fn validate(&self) -> Result<(), ConfigError> {
        self.0.validate()
    }

    fn start(&self, pose: Pose, context: &Context) -> WalkerState {
        core::Walker::new(pose.position, pose.vector(Vec3::NEG_Z), self, context).into()
    }

    fn teleport(&self, state: &mut WalkerState, pose: Pose, context: &Context) {
        state.teleport(pose.position, pose.vector(Vec3::NEG_Z), self, context);
    }

    fn step(
        &self,
        state: &mut WalkerState,
        controls: &mut WalkerControls,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        let (from, mut input) = (state.now, controls.input);
        for (latch, button) in controls.latches.iter_mut().zip(buttons(&mut input)) {
            *button = latch.tick(*button);
        }
        let input = controls.overruled.take().unwrap_or(input);
        let events = state.now.step(self, input, context, scratch);
        state.step = Some(Step { from, input, events });
    }

    fn solid(&self, state: &WalkerState) -> Option<Solid> {
        state.solid(self)
    }

    fn parted(
        &self,
        state: &mut WalkerState,
        solid: &Solid,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        state.parted(self, solid, context, scratch);
    }

    fn capsule(&self, state: &WalkerState) -> Capsule {
        state.capsule(self)
    }

    fn pressure(&self, state: &WalkerState) -> Option<Pressure> {
        Some(Pressure { impact: state.events().pushed?, mass: self.mass })
    }

    fn face(&self, state: &mut WalkerState, rotation: Quat) {
        state.face(Pose::new(Vec3::ZERO, rotation).vector(Vec3::NEG_Z), self);
    }

    fn shift(state: &mut WalkerState, offset: Vec3) {
        state.shift(offset);
    }

    #[cfg(feature = "scene")]
    fn set_velocity(state: &mut WalkerState, velocity: Vec3) {
        state.set_velocity(velocity);
    }

    fn position(state: &WalkerState) -> Vec3 {
        state.position()
    }

    fn pose(state: &WalkerState) -> Pose {
        state.pose()
    }

    fn footing(state: &WalkerState) -> Option<(BodyId, Vec3)> {
        state.ground().map(|ground| (ground.body, ground.point))
    }

    fn message(entity: Entity, state: &WalkerState) -> Option<WalkerMessage> {
        let events = state.events();
        (events != WalkerEvents::default()).then_some(WalkerMessage { entity, events })
    }

    fn latches(controls: &mut WalkerControls) -> impl Iterator<Item = (&mut Latch, bool)> {
        controls.latches.iter_mut().zip(buttons(&mut controls.input).map(|button| *button))
    }
}
