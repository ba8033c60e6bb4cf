//! Walkers, racers and props, and the systems that they share.

mod actions;
pub(crate) mod arrive;
mod capsules;
pub(crate) mod carry;
mod cut;
mod part;
mod prop;
mod push;
mod racer;
mod report;
mod state;
pub(crate) mod step;
mod walker;

pub use actions::Actions;
pub(crate) use capsules::gather_capsules;
pub(crate) use cut::cut;
pub use part::ContactMessage;
pub(crate) use part::part;
pub use prop::{Prop, PropMessage, PropState};
pub use push::Push;
pub use racer::{Racer, RacerControls, RacerMessage, RacerState};
pub(crate) use racer::{pose_hulls, update_slipstreams};
pub(crate) use report::report;
pub(crate) use state::{StateHistory, StateOrigin};
pub use walker::{Walker, WalkerControls, WalkerMessage, WalkerState};

use std::ops::Deref;

use anyup::surface::Impact;
use anyup::world::Id;
use anyup::world::stage::{self, Contest, Controls, Running};
use bevy::ecs::component::Mutable;
use bevy::prelude::*;

use crate::Paused;

pub(crate) type InputOf<M> = <<M as Mover>::Core as stage::Mover>::Input;
pub(crate) type EventsOf<M> = <<M as Mover>::Core as stage::Mover>::Events;

/// Where a kind of mover keeps its parts. It is implemented by the component with its settings.
pub(crate) trait Mover:
    Component + Deref<Target = <Self::Core as stage::Mover>::Config>
{
    type Core: stage::Mover + 'static;
    type State: State<Self::Core>;
    type Controls: Component<Mutability = Mutable>;
    type Message: Message;

    /// Its controls, with what the game has written in them.
    fn controls(controls: &mut Self::Controls) -> &mut Controls<InputOf<Self>>;

    /// The part of `input` that a race lets it use.
    fn allowed(_race: &Contest, _id: Id, input: InputOf<Self>) -> InputOf<Self> {
        input
    }

    fn message(entity: Entity, events: EventsOf<Self>) -> Self::Message;
    /// What it ran into or leant on.
    fn pushed(events: EventsOf<Self>) -> Option<Impact>;
    /// In kilograms.
    fn mass(&self) -> f32;
}

/// The component that holds a mover's state.
pub(crate) trait State<M: stage::Mover>: Component<Mutability = Mutable> + From<M> {
    fn running(&self) -> &Running<M>;
    fn parts(&mut self) -> (&mut Running<M>, &mut StateHistory);
}

/// On a mover that waits for ground to load.
#[derive(Component, Clone, Copy)]
pub(crate) struct Waiting {
    /// Whether it was teleported, and must be set down again on that ground.
    has_arrived: bool,
}

/// The movers that step.
pub(crate) type Awake = (Without<Paused>, Without<Waiting>);
type Resting = Or<(With<Paused>, With<Waiting>)>;
