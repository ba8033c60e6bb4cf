//! All the movers of a world, by id and by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::census::Census;
use super::{Actor, Id};

/// A world's movers, in the order of their ids.
#[derive(Clone, Debug, Default)]
pub(super) struct Actors {
    pub(super) all: Vec<Actor>,
    pub(super) names: BTreeMap<Arc<str>, Id>,
    /// Taken again after any edit but an input.
    pub(super) census: Option<Census>,
}

impl Actors {
    pub(super) fn of(all: Vec<Actor>) -> Self {
        let names = all.iter().map(|actor| (actor.name.clone(), actor.id)).collect();
        Self { all, names, census: None }
    }

    pub(super) fn census(&mut self) -> Census {
        *self.census.get_or_insert_with(|| Census::of(&self.all))
    }

    #[inline]
    pub(super) fn place(&self, id: Id) -> Option<usize> {
        // Movers that were added one after another need no search.
        let guess = id.0.wrapping_sub(self.all.first()?.id.0) as usize;
        match self.all.get(guess) {
            Some(actor) if actor.id == id => Some(guess),
            _ => self.all.binary_search_by_key(&id, |actor| actor.id).ok(),
        }
    }

    #[inline]
    pub(super) fn get(&self, id: Id) -> Option<&Actor> {
        self.place(id).map(|place| &self.all[place])
    }

    /// Lends a mover to be changed, which wakes it.
    pub(super) fn get_mut(&mut self, id: Id) -> Option<&mut Actor> {
        let actor = self.place(id).map(|place| &mut self.all[place])?;
        actor.is_idle = false;
        Some(actor)
    }

    /// Adds the newest.
    pub(super) fn push(&mut self, actor: Actor) {
        self.names.insert(actor.name.clone(), actor.id);
        self.all.push(actor);
    }

    pub(super) fn remove(&mut self, id: Id) {
        if let Some(place) = self.place(id) {
            self.names.remove(&self.all.remove(place).name);
        }
    }

    /// A name for the mover `id` that none has.
    pub(super) fn made_up_name(&self, id: Id) -> String {
        let mut name = format!("mover {}", id.0);
        while self.names.contains_key(&*name) {
            name.push('+');
        }
        name
    }
}
