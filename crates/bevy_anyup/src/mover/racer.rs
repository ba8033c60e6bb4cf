//! A racer's components.

use anyup::config::{Config, ConfigError};
use anyup::crowd::Solid;
use anyup::frame::{Frame, Pose};
use anyup::geometry::Capsule;
use anyup::racer::{self as core, RacerConfig, RacerEvents, RacerInput};
use anyup::surface::BodyId;
use anyup::{Context, Scratch};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::latch::Latch;
use super::{Mover, Pressure};
use crate::Placement;
use crate::id::Named;
use crate::place::{Driven, release};

/// Makes an entity a hovering ship. Its origin is its centre, and it faces its own -Z.
///
/// Drive it with [`RacerControls`], read it through [`RacerState`] and [`RacerMessage`], and
/// teleport it by writing its `Transform`. Hang its model from a child with [`Hull`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Deref, DerefMut)]
#[require(RacerControls, Driven, Named)]
#[component(on_remove = release::<RacerState>)]
#[reflect(Component, Default, Debug)]
pub struct Racer(pub RacerConfig);

/// What a player or an AI asks of a [`Racer`]. Each value holds until it is changed.
///
/// Write it in any schedule. A button that is down for one frame between two ticks still counts.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Deref, DerefMut)]
#[reflect(Component, Default, Debug)]
pub struct RacerControls {
    /// The sticks, triggers and buttons as they are now.
    #[deref]
    pub input: RacerInput,
    #[reflect(ignore)]
    boost: Latch,
    /// What a driver, a script or the race has it do instead, for one tick.
    #[reflect(ignore)]
    pub(crate) overruled: Option<RacerInput>,
}

/// Where a [`Racer`] is and what it is doing. It is inserted in the racer's first tick, and a copy
/// of it is a snapshot.
#[derive(Component, Reflect, Clone, Copy, Debug, Deref, DerefMut, Serialize, Deserialize)]
#[reflect(opaque, Component, Debug, Clone, Serialize, Deserialize)]
pub struct RacerState {
    #[deref]
    now: core::Racer,
    #[serde(skip)]
    step: Option<Step>,
}

/// What is known of a step until the next. No later step depends on it.
#[derive(Clone, Copy, Debug)]
struct Step {
    from: core::Racer,
    input: RacerInput,
    events: RacerEvents,
}

impl From<core::Racer> for RacerState {
    fn from(now: core::Racer) -> Self {
        Self { now, step: None }
    }
}

impl RacerState {
    /// The racer as it was before its latest step.
    pub(crate) fn previous(&self) -> &core::Racer {
        self.step.as_ref().map_or(&self.now, |step| &step.from)
    }

    /// The input of its latest step, with any press that was kept for it.
    pub fn input(&self) -> RacerInput {
        self.step.as_ref().map(|step| step.input).unwrap_or_default()
    }

    /// What happened in its latest step.
    pub fn events(&self) -> RacerEvents {
        self.step.as_ref().map(|step| step.events).unwrap_or_default()
    }
}

/// Something happened to a racer in a tick: it landed, hit a wall or crossed a pad, say.
#[derive(Message, Clone, Copy, Debug, Deref)]
#[non_exhaustive]
pub struct RacerMessage {
    /// The racer.
    pub entity: Entity,
    /// All that happened to it.
    #[deref]
    pub events: RacerEvents,
}

/// On a child of a [`Racer`]: follows the drawn hull, which eases, banks and bobs.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[require(Driven)]
#[component(on_remove = release::<()>)]
#[reflect(Component, Default, Debug)]
pub struct Hull;

pub(crate) fn pose_hulls(
    racers: Query<(&RacerState, &Placement), Without<Hull>>,
    mut hulls: Query<(&ChildOf, &mut Placement), With<Hull>>,
) {
    for (child_of, mut placement) in &mut hulls {
        match racers.get(child_of.parent()) {
            Ok((racer, ship)) if ship.teleported() => placement.teleport(racer.hull()),
            Ok((racer, _)) => placement.move_to(racer.hull()),
            Err(_) => {}
        }
    }
}

impl Mover for Racer {
    type State = RacerState;
    type Controls = RacerControls;
    type Message = RacerMessage;

    fn validate(&self) -> Result<(), ConfigError> {
        self.0.validate()
    }

    fn start(&self, pose: Pose, context: &Context) -> RacerState {
        core::Racer::new(pose.position, Frame::from_rotation(pose.rotation), self, context).into()
    }

    fn teleport(&self, state: &mut RacerState, pose: Pose, context: &Context) {
        state.teleport(pose.position, Frame::from_rotation(pose.rotation), self, context);
    }

    fn step(
        &self,
        state: &mut RacerState,
        controls: &mut RacerControls,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        let asked = controls.input.with_boost(controls.boost.tick(controls.input.boost));
        let (from, input) = (state.now, controls.overruled.take().unwrap_or(asked));
        let events = state.now.step(self, input, context, scratch);
        state.step = Some(Step { from, input, events });
    }

    fn solid(&self, state: &RacerState) -> Option<Solid> {
        state.solid(self)
    }

    fn parted(
        &self,
        state: &mut RacerState,
        solid: &Solid,
        context: &Context,
        scratch: &mut Scratch,
    ) {
        state.parted(self, solid, context, scratch);
    }

    fn capsule(&self, state: &RacerState) -> Capsule {
        state.capsule(self)
    }

    fn pressure(&self, state: &RacerState) -> Option<Pressure> {
        Some(Pressure { impact: state.events().pushed?, mass: self.mass })
    }

    fn face(&self, state: &mut RacerState, rotation: Quat) {
        state.face(Frame::from_rotation(rotation));
    }

    fn shift(state: &mut RacerState, offset: Vec3) {
        state.shift(offset);
    }

    #[cfg(feature = "scene")]
    fn set_velocity(state: &mut RacerState, velocity: Vec3) {
        state.set_velocity(velocity);
    }

    fn position(state: &RacerState) -> Vec3 {
        state.position()
    }

    fn pose(state: &RacerState) -> Pose {
        state.pose()
    }

    fn footing(state: &RacerState) -> Option<(BodyId, Vec3)> {
        state.ground().map(|ground| (ground.body, ground.point))
    }

    fn message(entity: Entity, state: &RacerState) -> Option<RacerMessage> {
        let events = state.events();
        (events != RacerEvents::default()).then_some(RacerMessage { entity, events })
    }

    fn latches(controls: &mut RacerControls) -> impl Iterator<Item = (&mut Latch, bool)> {
        std::iter::once((&mut controls.boost, controls.input.boost))
    }
}
