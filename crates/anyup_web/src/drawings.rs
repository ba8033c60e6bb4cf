//! What objects look like, where that is more than their shape.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use anyup::track::Track;
use anyup::world::{Handle, World};
use anyup_scene::ModelNodes;

#[derive(Clone)]
pub(crate) enum Drawing {
    /// Parts of a model, with the number of the level that read it.
    Model {
        nodes: ModelNodes,
        level: u32,
    },
    Track(Arc<Track>),
}

/// A clone is cheap, so each snapshot has one.
#[derive(Clone, Default)]
pub(crate) struct Drawings(Rc<BTreeMap<Handle, Drawing>>);

impl Drawings {
    pub(crate) fn get(&self, object: Handle) -> Option<&Drawing> {
        self.0.get(&object)
    }

    /// Adds those of new objects, and frees those whose objects have left `world` in any way.
    pub(crate) fn add(&mut self, world: &World, new: Vec<(Handle, Drawing)>) {
        let gone: Vec<_> = self.0.keys().copied().filter(|&it| !world.contains(it)).collect();
        gone.into_iter().for_each(|object| self.remove(object));
        Rc::make_mut(&mut self.0).extend(new);
    }

    pub(crate) fn remove(&mut self, object: Handle) {
        if self.0.contains_key(&object) {
            Rc::make_mut(&mut self.0).remove(&object);
        }
    }
}
