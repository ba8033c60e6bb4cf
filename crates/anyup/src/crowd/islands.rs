//! Groups of solids that can push each other, directly or through others.

use super::{Member, Pair};
use crate::sort::Sort;

/// Puts `pairs` in order of their islands, with each pair once.
pub(super) fn sort(pairs: &mut Vec<Pair>, members: &mut [Member]) {
    for index in pairs.iter().flat_map(|pair| pair.solids) {
        members[index as usize].link = index;
    }
    for pair in pairs.iter() {
        let [a, b] = pair.solids.map(|index| first_of_island(index, members));
        members[a.max(b) as usize].link = a.min(b);
    }
    for pair in pairs.iter_mut() {
        pair.island = first_of_island(pair.solids[0], members);
    }
    pairs.sort_distinct();
    pairs.dedup();
}

/// Follows the links from `index` to their end, and shortens them on the way.
fn first_of_island(mut index: u32, members: &mut [Member]) -> u32 {
    while members[index as usize].link != index {
        let further = members[members[index as usize].link as usize].link;
        members[index as usize].link = further;
        index = further;
    }
    index
}
