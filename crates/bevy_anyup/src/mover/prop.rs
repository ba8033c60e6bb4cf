//! A prop's components.

use anyup::prop::{self as core, PropConfig, PropEvents};
use anyup::surface::Impact;
use anyup::world::stage::Controls;
use bevy::prelude::*;

use super::state::state;
use super::{Actions, Mover, Waiting};
use crate::id::NeedsId;
use crate::place::{Driven, release};

/// Makes an entity a light ball that falls, bounces and rolls: a rock, a shell, a coin or a missile.
/// Its origin is its centre.
///
/// Throw it through its [`PropState`] or its [`Actions`], and teleport it by writing its `Transform`.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Deref, DerefMut)]
#[require(PropControls, Actions, Driven, NeedsId)]
#[component(on_remove = release::<(PropState, Waiting)>)]
#[reflect(Component, Default, Debug)]
pub struct Prop(pub PropConfig);

/// A prop takes no input, but steps as the other movers do.
#[derive(Component, Default)]
pub(crate) struct PropControls(Controls<()>);

state! {
    /// Where a [`Prop`] is and how it moves. A copy of it is a snapshot.
    ///
    /// It is inserted with the prop or, if that must wait for ground to load, when it starts.
    PropState(core::Prop), PropEvents, saved as "PropState"
}

/// A prop hit something, or came to rest.
#[derive(Message, Clone, Copy, Debug, Deref)]
#[non_exhaustive]
pub struct PropMessage {
    /// The prop.
    pub entity: Entity,
    /// All that happened to it.
    #[deref]
    pub events: PropEvents,
}

impl Mover for Prop {
    type Core = core::Prop;
    type State = PropState;
    type Controls = PropControls;
    type Message = PropMessage;

    fn controls(controls: &mut PropControls) -> &mut Controls<()> {
        &mut controls.0
    }

    fn message(entity: Entity, events: PropEvents) -> PropMessage {
        PropMessage { entity, events }
    }

    fn pushed(events: PropEvents) -> Option<Impact> {
        events.hit
    }

    fn mass(&self) -> f32 {
        self.mass
    }
}
