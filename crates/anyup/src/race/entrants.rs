//! Who is in a race, in what order.

use std::cmp::Ordering;

use super::Standing;
use super::entrant::Entrant;
use crate::sort::Sort;

/// The ships of a race. Each keeps its index until it leaves, and a newcomer takes the lowest that
/// is free.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Entrants {
    pub(super) slots: Vec<Option<Entrant>>,
    /// Indices, from the leader down.
    pub(super) ranking: Vec<usize>,
    /// Indices in the order of their distance within a lap, so that a driver need look only at its
    /// neighbours.
    pub(super) traffic: Vec<usize>,
}

impl Entrants {
    pub(super) fn get(&self, index: usize) -> Option<&Entrant> {
        self.slots.get(index)?.as_ref()
    }

    pub(super) fn get_mut(&mut self, index: usize) -> Option<&mut Entrant> {
        self.slots.get_mut(index)?.as_mut()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Entrant> {
        self.slots.iter().flatten()
    }

    /// Every ship but the one at `index`.
    pub(super) fn rivals(&self, index: usize) -> impl Iterator<Item = &Entrant> {
        let others = self.slots.iter().enumerate().filter(move |&(other, _)| other != index);
        others.filter_map(|(_, slot)| slot.as_ref())
    }

    pub(super) fn free_index(&self) -> usize {
        let is_full = self.ranking.len() == self.slots.len();
        let hole = (!is_full).then(|| self.slots.iter().position(Option::is_none)).flatten();
        hole.unwrap_or(self.slots.len())
    }

    /// Adds a ship at the [`free_index`](Self::free_index), behind any that it is level with.
    pub(super) fn insert(&mut self, index: usize, entrant: Entrant) {
        self.slots.resize(self.slots.len().max(index + 1), None);
        self.slots[index] = Some(entrant);
        let slots = &self.slots;
        let rank = self.ranking.partition_point(|&other| by_result(slots, other, index).is_le());
        self.ranking.insert(rank, index);
        self.traffic.insert(self.first_ahead_of(entrant.distance), index);
        self.number_from(rank);
    }

    pub(super) fn remove(&mut self, index: usize) {
        let Some(gone) = self.slots.get_mut(index).and_then(Option::take) else { return };
        while self.slots.pop_if(|slot| slot.is_none()).is_some() {}
        self.ranking.retain(|&other| other != index);
        self.traffic.retain(|&other| other != index);
        self.number_from(gone.standing.rank as usize - 1);
    }

    /// Ranks the ships anew. Two that are level keep their order.
    pub(super) fn rank(&mut self) {
        let slots = &self.slots;
        let rank = |index: usize| standing(slots, index).map(|standing| standing.rank);
        self.ranking.sort_distinct_by(|&a, &b| by_result(slots, a, b).then(rank(a).cmp(&rank(b))));
        self.number_from(0);
    }

    pub(super) fn sort_traffic(&mut self) {
        let distance = |index: usize| self.slots[index].as_ref().map_or(0.0, |ship| ship.distance);
        self.traffic.sort_distinct_by(|&a, &b| distance(a).total_cmp(&distance(b)).then(a.cmp(&b)));
    }

    /// The ships nearest along the route to the one at `index`, with their indices: at most
    /// `behind` and `ahead` of them.
    pub(super) fn neighbours(
        &self,
        index: usize,
        behind: usize,
        ahead: usize,
    ) -> impl Iterator<Item = (usize, &Entrant)> {
        let count = self.traffic.len();
        let middle = self.get(index).map_or(0, |own| self.first_ahead_of(own.distance));
        let seen = count.min(behind + 1 + ahead);
        let first = middle + count - seen.min(behind + 1);
        let near = (first..first + seen).map(move |place| self.traffic[place % count]);
        near.filter(move |&other| other != index)
            .filter_map(|other| Some((other, self.get(other)?)))
    }

    fn first_ahead_of(&self, distance: f32) -> usize {
        let is_behind = |other: &Entrant| other.distance <= distance;
        self.traffic.partition_point(|&other| self.get(other).is_some_and(is_behind))
    }

    /// Gives each ship from this place in the ranking on its rank.
    pub(super) fn number_from(&mut self, first: usize) {
        for (place, &index) in self.ranking.iter().enumerate().skip(first) {
            if let Some(entrant) = &mut self.slots[index] {
                entrant.standing.rank = place as u32 + 1;
            }
        }
    }
}

fn standing(slots: &[Option<Entrant>], index: usize) -> Option<&Standing> {
    slots[index].as_ref().map(|entrant| &entrant.standing)
}

/// Finishers by their times, and then the rest by their progress.
fn by_result(slots: &[Option<Entrant>], a: usize, b: usize) -> Ordering {
    let key = |index: usize| match &slots[index] {
        Some(Entrant { standing: Standing { finish_time: Some(time), .. }, .. }) => (*time, 0.0),
        other => (f32::INFINITY, other.as_ref().map_or(0.0, |ship| -ship.total_progress())),
    };
    let (a, b) = (key(a), key(b));
    a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))
}
