//! Which thing of a world each thing of a snapshot is.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use super::{Entry, Whole};
use crate::world::{Id, Kind, World};

/// What two things must have in common to be taken for one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likeness<'a> {
    kind: Kind,
    name: Option<&'a str>,
    creation_hash: Option<u64>,
}

/// Each way of telling, from the surest to the least.
const WAYS: [fn(&Entry) -> Option<Likeness<'_>>; 3] = [
    |it| Some(likeness(it)),
    // A scene names its objects by their order, so an object's place and size say more than its name.
    |it| (it.identity.kind == Kind::Object).then(|| Likeness { name: None, ..likeness(it) }),
    |it| {
        let is_nameless_object = it.identity.kind == Kind::Object && it.thing.name().is_empty();
        (!is_nameless_object).then(|| Likeness { creation_hash: None, ..likeness(it) })
    },
];

fn likeness(entry: &Entry) -> Likeness<'_> {
    Likeness {
        kind: entry.identity.kind,
        name: Some(entry.thing.name()),
        creation_hash: Some(entry.identity.creation_hash),
    }
}

impl World {
    /// For each of the `saved` things, the id of its twin here. Of several alike, the oldest pair up.
    pub(super) fn twins(&self, saved: &Whole) -> Vec<Option<Id>> {
        if self.is_source_of(saved) {
            return saved.things.iter().map(|entry| self.id(entry.identity.handle).ok()).collect();
        }
        let (own, mut taken) = (self.whole().things, BTreeSet::new());
        let mut twins = vec![None; saved.things.len()];
        for way in WAYS {
            let mut free: BTreeMap<Likeness, VecDeque<Id>> = BTreeMap::new();
            for entry in own.iter().filter(|entry| !taken.contains(&entry.id)) {
                way(entry)
                    .into_iter()
                    .for_each(|key| free.entry(key).or_default().push_back(entry.id));
            }
            for (entry, twin) in saved.things.iter().zip(&mut twins).filter(|(_, it)| it.is_none())
            {
                *twin = way(entry).and_then(|key| free.get_mut(&key)?.pop_front());
                taken.extend(*twin);
            }
        }
        twins
    }

    pub(super) fn is_source_of(&self, saved: &Whole) -> bool {
        saved.lineage.as_ref().is_some_and(|it| Arc::ptr_eq(it, &self.handles.lineage))
    }
}
