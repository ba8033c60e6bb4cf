//! A racer's components.

use anyup::Context;
use anyup::frame::Frame;
use anyup::racer::{self as core, RacerConfig, RacerEvents, RacerInput, Slipstreams, Wake};
use anyup::surface::Impact;
use anyup::world::Id;
use anyup::world::stage::{Contest, Controls};
use bevy::prelude::*;

use super::state::state;
use super::{Actions, Awake, Mover, Waiting};
use crate::Placement;
use crate::id::NeedsId;
use crate::place::{Driven, Hull, release};

/// Makes an entity a hovering ship. Its origin is its centre, and it faces its own -Z.
///
/// Drive it with [`RacerControls`], read it through [`RacerState`] and [`RacerMessage`], and
/// teleport it by writing its `Transform`. Hang its model from a child with [`Hull`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Deref, DerefMut)]
#[require(RacerControls, Actions, Driven, NeedsId)]
#[component(on_remove = release::<(RacerState, Waiting)>)]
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
    /// What a script holds in their place.
    #[reflect(ignore)]
    pub(crate) scripted: Option<RacerInput>,
    #[reflect(ignore)]
    pub(crate) held: Controls<RacerInput>,
}

state! {
    /// Where a [`Racer`] is and what it is doing. A copy of it is a snapshot.
    ///
    /// It is inserted with the racer or, if that must wait for ground to load, when it starts.
    RacerState(core::Racer), RacerEvents, saved as "RacerState"
}

impl RacerState {
    /// The input of its latest step: the game's with any press that was kept, or its driver's.
    pub fn input(&self) -> RacerInput {
        self.running.input()
    }

    /// Puts it at `position`, at rest and mended. It touches nothing on the way, and its camera cuts.
    pub fn teleport(
        &mut self,
        position: Vec3,
        frame: Frame,
        config: &RacerConfig,
        context: &Context,
    ) {
        self.running.now.teleport(position, frame, config, context);
        self.running.arrive();
        self.history.thrown = None;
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

pub(crate) fn pose_hulls(
    racers: Query<(&RacerState, &Placement, Has<crate::Paused>), Without<Hull>>,
    mut hulls: Query<(&ChildOf, &mut Placement), With<Hull>>,
) {
    for (child_of, mut placement) in &mut hulls {
        let Ok((racer, ship, paused)) = racers.get(child_of.parent()) else { continue };
        // A paused ship is where its `Transform` says, which its state follows only roughly.
        let hull = match paused {
            true => ship.pose().pose(racer.pose().inverse().pose(racer.hull())),
            false => racer.hull(),
        };
        placement.go_to(hull, ship.teleported());
    }
}

/// Finds who flies in whose slipstream.
pub(crate) fn update_slipstreams(
    mut racers: Query<(&Racer, &mut RacerState), Awake>,
    (mut slipstreams, mut wakes): (Local<Slipstreams>, Local<Vec<Wake>>),
) {
    wakes.clear();
    wakes.extend(racers.iter().map(|(racer, state)| state.wake(racer)));
    slipstreams.find(&mut wakes);
    for ((_, mut state), wake) in racers.iter_mut().zip(&*wakes) {
        state.set_slipstream(wake.shelter());
    }
}

impl Mover for Racer {
    type Core = core::Racer;
    type State = RacerState;
    type Controls = RacerControls;
    type Message = RacerMessage;

    fn controls(controls: &mut RacerControls) -> &mut Controls<RacerInput> {
        controls.held.input = controls.scripted.unwrap_or(controls.input);
        &mut controls.held
    }

    fn allowed(race: &Contest, id: Id, input: RacerInput) -> RacerInput {
        race.allow(id, input)
    }

    fn message(entity: Entity, events: RacerEvents) -> RacerMessage {
        RacerMessage { entity, events }
    }

    fn pushed(events: RacerEvents) -> Option<Impact> {
        events.pushed
    }

    fn mass(&self) -> f32 {
        self.mass
    }
}
