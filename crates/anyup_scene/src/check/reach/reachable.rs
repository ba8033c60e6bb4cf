//! Which spots can be got to from some starts, kept up to date as ways are found.

use super::Reach;

#[derive(Default)]
pub(super) struct Reachable {
    starts: Vec<u32>,
    /// For each spot, whether any ways lead to it from a start.
    pub(super) marks: Vec<bool>,
    count: usize,
}

impl Reach<'_> {
    /// Has "reachable" mean from one of `starts`. It costs nothing if it means that already.
    pub(in crate::check) fn track_from(&mut self, starts: &[u32]) {
        if self.reachable.starts != starts {
            let marks = vec![false; self.spots.len()];
            self.reachable = Reachable { starts: starts.into(), marks, count: 0 };
            self.mark_reachable(starts.into());
        }
    }

    pub(in crate::check) fn is_reachable(&self, spot: u32) -> bool {
        self.reachable.marks[spot as usize]
    }

    pub(in crate::check) fn reachable_count(&self) -> usize {
        self.reachable.count
    }

    pub(in crate::check) fn reachable_spots(&self) -> impl Iterator<Item = u32> {
        (0..self.spots.len() as u32).filter(|&spot| self.is_reachable(spot))
    }

    /// Marks the `open` spots, and all that their ways lead to.
    pub(super) fn mark_reachable(&mut self, mut open: Vec<u32>) {
        while let Some(spot) = open.pop() {
            if !std::mem::replace(&mut self.reachable.marks[spot as usize], true) {
                self.reachable.count += 1;
                open.extend(self.next(spot).filter(|&next| !self.is_reachable(next)));
            }
        }
    }
}
