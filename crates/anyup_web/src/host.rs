//! All that one instance of the module keeps.

use std::collections::BTreeMap;

use anyup::grass::LawnView;
use anyup::world::{Handle, Snapshot, World};
use anyup_scene::{MemoryFiles, Scene, Simulation};

use crate::failure::{Failure, Result};
use crate::meshes::Drawing;

pub(crate) struct Host {
    pub(crate) simulation: Simulation,
    /// The files of the level that is being read.
    pub(crate) files: MemoryFiles,
    pub(crate) drawings: BTreeMap<Handle, Drawing>,
    pub(crate) snapshots: Shelf<Snapshot>,
    pub(crate) lawn_views: Shelf<LawnView>,
}

impl Default for Host {
    fn default() -> Self {
        Self {
            simulation: Simulation::new(Scene::default()).expect("an empty scene is sound"),
            files: MemoryFiles::default(),
            drawings: BTreeMap::new(),
            snapshots: Shelf::default(),
            lawn_views: Shelf::default(),
        }
    }
}

impl Host {
    pub(crate) fn world(&self) -> &World {
        self.simulation.world()
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        self.simulation.world_mut()
    }
}

/// Values that JavaScript holds by number, and drops once.
pub(crate) struct Shelf<T>(Vec<Option<T>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Shelf<T> {
    pub(crate) fn add(&mut self, value: T) -> usize {
        let place = self.0.iter().position(Option::is_none).unwrap_or_else(|| {
            self.0.push(None);
            self.0.len() - 1
        });
        self.0[place] = Some(value);
        place
    }

    pub(crate) fn get(&mut self, place: usize) -> Result<&mut T> {
        let value = self.0.get_mut(place).and_then(Option::as_mut);
        value.ok_or_else(|| Failure::new("disposed", "it was disposed of"))
    }

    pub(crate) fn remove(&mut self, place: usize) {
        self.0.get_mut(place).map(Option::take);
    }
}
