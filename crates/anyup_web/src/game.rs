//! A world, with or without a scene that plays in it.
//!
//! The module holds a `dyn Game`, so the code of scenes is in the part that reads them.

use anyup::world::{Edit, Handle, World, WorldError};
use anyup_scene::{Scene, Simulation};

pub(crate) trait Game {
    fn world(&self) -> &World;
    fn world_mut(&mut self) -> &mut World;
    fn apply(&mut self, edit: Edit) -> Result<Option<Handle>, WorldError>;

    fn scene(&self) -> Option<&Scene> {
        None
    }

    fn play_scripts(&mut self) {}
    fn stop_script(&mut self, _mover: Handle) {}
}

impl Game for World {
    fn world(&self) -> &World {
        self
    }

    fn world_mut(&mut self) -> &mut World {
        self
    }

    fn apply(&mut self, edit: Edit) -> Result<Option<Handle>, WorldError> {
        World::apply(self, edit)
    }
}

impl Game for Simulation {
    fn world(&self) -> &World {
        Simulation::world(self)
    }

    fn world_mut(&mut self) -> &mut World {
        Simulation::world_mut(self)
    }

    fn apply(&mut self, edit: Edit) -> Result<Option<Handle>, WorldError> {
        Simulation::apply(self, edit)
    }

    fn scene(&self) -> Option<&Scene> {
        Some(Simulation::scene(self))
    }

    fn play_scripts(&mut self) {
        Simulation::play_scripts(self);
    }

    fn stop_script(&mut self, mover: Handle) {
        Simulation::stop_script(self, mover);
    }
}
