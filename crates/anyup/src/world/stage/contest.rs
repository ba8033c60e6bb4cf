//! A race between movers that are named by id.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Running;
use crate::Context;
use crate::race::{Location, Race, RaceEvents, Sight, Standing};
use crate::racer::{Racer, RacerConfig, RacerInput};
use crate::sort::Sort;
use crate::track::Route;
use crate::world::Id;

/// A [`Race`] with its route, and the id of each ship in it. A clone is a snapshot.
#[derive(Clone, Debug)]
pub struct Contest {
    /// The race itself.
    pub race: Race,
    /// The line that it follows.
    pub route: Arc<Route>,
    pub(crate) entries: BTreeMap<Id, Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    /// Its index in the race.
    pub(crate) index: usize,
    pub(crate) wants_respawn: bool,
}

impl Contest {
    /// `race` along `route`. If it was saved with entrants, [`assign`](Self::assign) each.
    pub fn new(race: Race, route: Arc<Route>) -> Self {
        Self { race, route, entries: BTreeMap::new() }
    }

    /// Enters a ship, unless it is in already. That may move it to the grid.
    pub fn enter(
        &mut self,
        id: Id,
        ship: &mut Running<Racer>,
        config: &RacerConfig,
        context: &Context,
    ) {
        if !self.entries.contains_key(&id) {
            let before = ship.now.position();
            let index = self.race.enter(&self.route, &mut ship.now, config, context);
            self.assign(index, id);
            if ship.now.position() != before {
                ship.arrive();
            }
        }
    }

    /// Says which mover the entrant at `index` of a saved race is.
    pub fn assign(&mut self, index: usize, id: Id) {
        self.entries.insert(id, Entry { index, wants_respawn: false });
    }

    /// Takes a ship out. It gives up its slot and its rank.
    pub fn leave(&mut self, id: Id) {
        if let Some(entry) = self.entries.remove(&id) {
            self.race.leave(entry.index);
        }
    }

    /// A ship's index in the [`race`](Self::race).
    pub fn index(&self, id: Id) -> Option<usize> {
        self.entries.get(&id).map(|entry| entry.index)
    }

    /// What a ship's driver sees.
    pub fn sight(&self, id: Id) -> Option<Sight<'_>> {
        Some(self.race.sight(self.index(id)?, &self.route))
    }

    /// The part of `input` that a ship may use now.
    pub fn allow(&self, id: Id, input: RacerInput) -> RacerInput {
        self.index(id).map_or(input, |index| self.race.allow(index, input))
    }

    /// Has a ship put back on the route in the next tick, as a player's reset button would.
    pub fn respawn(&mut self, id: Id) {
        self.entries.entry(id).and_modify(|entry| entry.wants_respawn = true);
    }

    /// Follows a ship after its step. Call it for each in the order of their ids, and then
    /// [`Race::end_tick`].
    pub fn follow(
        &mut self,
        id: Id,
        ship: &mut Running<Racer>,
        config: &RacerConfig,
        context: &Context,
    ) -> RaceEvents {
        let Some(entry) = self.entries.get_mut(&id) else { return RaceEvents::default() };
        let mut events = self.race.follow(entry.index, &self.route, &mut ship.now, config, context);
        if std::mem::take(&mut entry.wants_respawn) && !events.respawned {
            self.race.respawn(entry.index, &self.route, &mut ship.now, config, context);
            events.respawned = true;
        }
        if events.respawned {
            ship.mark_teleported();
        }
        events
    }

    /// How a ship is doing.
    pub fn standing(&self, id: Id) -> Option<Standing> {
        self.index(id).map(|index| self.race.standing(index))
    }

    /// Where a ship is on the route.
    pub fn location(&self, id: Id) -> Option<Location> {
        self.race.location(self.index(id)?)
    }

    /// Sets how many laps a ship has done, as [`Race::set_laps`] does.
    pub fn set_laps(&mut self, id: Id, laps_done: u32) {
        if let Some(index) = self.index(id) {
            self.race.set_laps(index, laps_done, &self.route);
        }
    }

    /// Puts a ship on the route at `progress`, as [`Race::set_progress`] does.
    pub fn set_progress(
        &mut self,
        id: Id,
        progress: f32,
        ship: &mut Running<Racer>,
        config: &RacerConfig,
        context: &Context,
    ) {
        if let Some(index) = self.index(id) {
            self.race.set_progress(index, progress, &self.route, &mut ship.now, config, context);
            ship.arrive();
        }
    }

    /// Each ship and its standing, from the leader down.
    pub fn standings(&self) -> Vec<(Id, Standing)> {
        let mut all: Vec<_> =
            self.entries.iter().map(|(&id, it)| (id, self.race.standing(it.index))).collect();
        all.sort_stably_by(|(_, a), (_, b)| a.rank.cmp(&b.rank));
        all
    }
}
