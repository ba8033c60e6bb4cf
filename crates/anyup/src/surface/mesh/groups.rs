//! Bringing like things together, in little more than linear time and with no hash order.

use crate::random::mix;

/// Visits, for each vertex below `vertices`, the entries that are filed under it, in order.
/// `entries` is run through twice.
pub(super) fn by_vertex<T: Copy + Default + Ord>(
    vertices: usize,
    entries: impl Iterator<Item = (u32, T)> + Clone,
    mut visit: impl FnMut(&[T]),
) {
    let mut bounds = vec![0u32; vertices + 1];
    entries.clone().for_each(|(vertex, _)| bounds[vertex as usize] += 1);
    for vertex in 0..vertices {
        bounds[vertex + 1] += bounds[vertex];
    }
    let mut filed = vec![T::default(); bounds[vertices] as usize];
    entries.for_each(|(vertex, entry)| {
        bounds[vertex as usize] -= 1;
        filed[bounds[vertex as usize] as usize] = entry;
    });
    for range in bounds.windows(2).filter(|range| range[0] < range[1]) {
        let at_vertex = &mut filed[range[0] as usize..range[1] as usize];
        at_vertex.sort_unstable();
        visit(at_vertex);
    }
}

/// For each key, the index of the first key that equals it.
///
/// A repeat mostly comes soon after its like, so a table of recent keys spares it the sort.
pub(super) fn first_alike(keys: impl ExactSizeIterator<Item = [u32; 3]>) -> Vec<u32> {
    /// The table fits a core's own cache.
    const MOST_RECENT: usize = 1 << 15;
    let mut firsts = Vec::with_capacity(keys.len());
    let mut recent = vec![None; keys.len().min(MOST_RECENT).next_power_of_two()];
    let mut unmatched = Vec::new();
    for (key, index) in keys.zip(0..) {
        let slot = scramble(key) & (recent.len() - 1);
        let entry = Entry::new(key, index);
        match recent[slot].filter(|earlier| entry.is_like(earlier)) {
            Some(earlier) => firsts.push(earlier.index()),
            None => {
                recent[slot] = Some(entry);
                unmatched.push(entry);
                firsts.push(index);
            }
        }
    }
    unmatched.sort_unstable();
    for run in unmatched.chunk_by(Entry::is_like) {
        run[1..].iter().for_each(|entry| firsts[entry.index() as usize] = run[0].index());
    }
    settle(&mut firsts);
    firsts
}

/// Makes each entry name the end of its chain. No entry may be greater than its own index.
fn settle(firsts: &mut [u32]) {
    for own in 0..firsts.len() {
        firsts[own] = firsts[firsts[own] as usize];
    }
}

/// A key and its index in one number, which sorts by the key and then by the index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u128);

impl Entry {
    fn new([a, b, c]: [u32; 3], index: u32) -> Self {
        Self(u128::from(a) << 96 | u128::from(b) << 64 | u128::from(c) << 32 | u128::from(index))
    }

    fn index(self) -> u32 {
        self.0 as u32
    }

    fn is_like(&self, other: &Self) -> bool {
        self.0 >> 32 == other.0 >> 32
    }
}

fn scramble(key: [u32; 3]) -> usize {
    (key.into_iter().map(u64::from).fold(0, mix) >> 48) as usize
}
