//! All that one instance of the module keeps.

use std::sync::Arc;

use anyup::grass::LawnView;
use anyup::world::{Snapshot, World};
use anyup_scene::{MemoryFiles, Scene};

use crate::drawings::Drawings;
use crate::failure::{Failure, Result};
use crate::game::Game;

pub(crate) struct Host {
    pub(crate) game: Box<dyn Game>,
    /// The files of the level that is being read.
    pub(crate) files: MemoryFiles,
    /// Levels that have been read, and wait to be added.
    pub(crate) scenes: Slots<Arc<Scene>>,
    pub(crate) drawings: Drawings,
    /// How many levels have been read.
    pub(crate) levels: u32,
    pub(crate) snapshots: Slots<(Snapshot, Drawings)>,
    pub(crate) lawn_views: Slots<LawnView>,
}

impl Default for Host {
    fn default() -> Self {
        Self {
            game: Box::new(World::default()),
            files: MemoryFiles::default(),
            scenes: Slots::default(),
            drawings: Drawings::default(),
            levels: 0,
            snapshots: Slots::default(),
            lawn_views: Slots::default(),
        }
    }
}

impl Host {
    pub(crate) fn world(&self) -> &World {
        self.game.world()
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        self.game.world_mut()
    }
}

/// Values that JavaScript holds by number, and drops once.
pub(crate) struct Slots<T>(Vec<Option<T>>);

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Slots<T> {
    pub(crate) fn add(&mut self, value: T) -> usize {
        let slot = self.0.iter().position(Option::is_none).unwrap_or_else(|| {
            self.0.push(None);
            self.0.len() - 1
        });
        self.0[slot] = Some(value);
        slot
    }

    pub(crate) fn get(&mut self, slot: usize) -> Result<&mut T> {
        let value = self.0.get_mut(slot).and_then(Option::as_mut);
        value.ok_or_else(|| Failure::new("disposed", "it was disposed of"))
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        self.0.get_mut(slot).map(Option::take);
    }
}
