//! Pushes solid movers apart, and reports their contacts.

use anyup::Scratch;
use anyup::crowd::Solid;
use anyup::world::stage::{Mover as _, Parting};
use anyup::world::{Contact, Id};
use bevy::prelude::*;

use super::{Awake, Mover, Prop, Racer, State, Walker};
use crate::index::Index;
use crate::{Clock, StableId};

/// Two solid movers touched. It is written in every tick in which one runs into or presses on the
/// other.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_anyup::prelude::*;
/// fn stomp(
///     mut commands: Commands,
///     mut contacts: MessageReader<ContactMessage>,
///     hero: Single<(Entity, &mut WalkerState), Without<Agent>>,
/// ) {
///     let (hero, mut state) = hero.into_inner();
///     for contact in contacts.read().filter_map(|contact| contact.seen_by(hero)) {
///         let up = state.up();
///         if contact.normal.dot(up) > 0.7 && contact.speed > 2.0 {
///             commands.entity(contact.other).despawn();
///             state.bounce(up * 6.0);
///         }
///     }
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, Deref)]
pub struct ContactMessage(pub Contact<Entity>);

type Parted<'w, 's, M> =
    Query<'w, 's, (&'static StableId, &'static M, &'static mut <M as Mover>::State), Awake>;

pub(crate) fn part(
    (index, clock): (Res<Index>, Res<Clock>),
    (mut walkers, mut racers, mut props): (Parted<Walker>, Parted<Racer>, Parted<Prop>),
    mut contacts: MessageWriter<ContactMessage>,
    (mut parting, mut scratch): (Local<Parting>, Local<Scratch>),
) {
    let solids = solids_of(&walkers).chain(solids_of(&racers)).chain(solids_of(&props));
    parting.part(solids, &index.context(clock.dt()), &mut scratch);
    for (id, solid) in parting.pushed() {
        let mut push = Shove { index: &index, dt: clock.dt(), id, solid, scratch: &mut scratch };
        _ = push.give(&mut walkers) || push.give(&mut racers) || push.give(&mut props);
    }
    let met = parting.contacts().filter_map(|contact| contact.map(|id| index.entity(id)));
    contacts.write_batch(met.map(ContactMessage));
}

fn solids_of<M: Mover>(movers: &Parted<M>) -> impl Iterator<Item = Solid> {
    movers.iter().filter_map(|(id, mover, state)| state.running().solid(id.id(), mover))
}

/// What the crowd did to one mover.
struct Shove<'a> {
    index: &'a Index,
    dt: f32,
    id: Id,
    solid: &'a Solid,
    scratch: &'a mut Scratch,
}

impl Shove<'_> {
    /// Says whether the mover is one of these.
    fn give<M: Mover>(&mut self, movers: &mut Parted<M>) -> bool {
        let found = self.index.entity(self.id).and_then(|entity| movers.get_mut(entity).ok());
        let Some((_, mover, mut state)) = found else { return false };
        self.index.apart_from(self.id, self.dt, |context| {
            state.parts().0.now.parted(mover, self.solid, context, self.scratch);
        });
        true
    }
}
