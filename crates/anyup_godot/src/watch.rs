//! Notices edits of resources, such as a shape's radius or a curve's points.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use godot::prelude::*;

use crate::by_name::ByName;

#[derive(Default)]
pub(crate) struct Watch {
    edits: Rc<Cell<u64>>,
    watched: BTreeMap<InstanceId, (Gd<Resource>, Callable)>,
}

impl Watch {
    pub(crate) fn add(&mut self, resource: &Gd<Resource>) {
        self.watched.entry(resource.instance_id()).or_insert_with(|| {
            let edits = self.edits.clone();
            let count = Callable::from_fn("anyup_watch", move |_| edits.set(edits.get() + 1));
            _ = resource.tell("connect", vslice!["changed", count]);
            (resource.clone(), count)
        });
    }

    pub(crate) fn clear(&mut self) {
        for (mut resource, count) in std::mem::take(&mut self.watched).into_values() {
            resource.disconnect("changed", &count);
        }
    }

    /// A number that grows with each edit.
    pub(crate) fn edits(&self) -> u64 {
        self.edits.get()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.clear();
    }
}
