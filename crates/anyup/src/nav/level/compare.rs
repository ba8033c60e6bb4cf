//! Comparing two whole lists of bodies, where no journal says what has changed.

use crate::surface::BodyId;

/// Adds to `found` each id that only one list has, and each whose entries are not `alike`. Both
/// lists are in the order of their ids.
pub(super) fn find_differences<A, B>(
    one: impl Iterator<Item = (BodyId, A)>,
    other: impl Iterator<Item = (BodyId, B)>,
    alike: impl Fn(A, B) -> bool,
    found: &mut Vec<BodyId>,
) {
    let mut other = other.peekable();
    for (id, entry) in one {
        while let Some((lone, _)) = other.next_if(|(it, _)| *it < id) {
            found.push(lone);
        }
        if !other.next_if(|(it, _)| *it == id).is_some_and(|(_, twin)| alike(entry, twin)) {
            found.push(id);
        }
    }
    found.extend(other.map(|(id, _)| id));
}
