//! Plays a scene's scripts in its world.

use std::collections::BTreeMap;

use anyup::glam::Vec2;
use anyup::world::{Handle, World, WorldError};

use super::MoverHandles;
use crate::scene::{Gamepad, Mover, Script, Setup};

/// What scripts do to cameras in one tick.
pub(super) struct Looks<'a> {
    /// Without one, no mover's camera need be looked up.
    has_running_camera: bool,
    /// The scripts that turn cameras, by their walkers.
    scripts: BTreeMap<Handle, &'a Script<Gamepad>>,
    hz: f64,
}

impl Looks<'_> {
    pub(super) fn new(world: &World, hz: f64) -> Self {
        Self { has_running_camera: world.has_running_camera(), scripts: BTreeMap::new(), hz }
    }

    /// Turns the cameras that follow those walkers.
    pub(super) fn share(self, world: &mut World) {
        let Self { scripts, hz, .. } = self;
        if scripts.is_empty() {
            return;
        }
        let script = |&camera: &Handle| scripts.get(&world.camera_target(camera).ok()??).copied();
        let looks: Vec<_> = Script::looks(world.cameras(), script, world.ticks(), hz).collect();
        for (camera, look) in looks {
            _ = world.look(camera, look.x, look.y);
        }
    }
}

impl Mover {
    /// Whether it has a script to play.
    pub(super) fn is_scripted(&self) -> bool {
        match &self.setup {
            Setup::Walker(setup) => !setup.script.is_empty(),
            Setup::Racer(setup) => !setup.script.is_empty(),
        }
    }

    /// Gives it the controls of the world's next tick, at `hz` ticks a second. With `acts`,
    /// it is also given that tick's actions.
    #[inline]
    pub(super) fn play<'a>(
        &'a self,
        handles: MoverHandles,
        acts: bool,
        hz: f64,
        looks: &mut Looks<'a>,
        world: &mut World,
    ) -> Result<(), WorldError> {
        let (tick, MoverHandles { mover, camera }) = (world.ticks(), handles);
        match &self.setup {
            Setup::Walker(setup) => {
                let mut gamepad = setup.script.controls(tick, hz);
                if gamepad.look != Vec2::ZERO {
                    looks.scripts.insert(mover, &setup.script);
                }
                if looks.has_running_camera && world.is_paused(camera) == Ok(false) {
                    gamepad.input.toward += world.stick(camera, gamepad.stick)?;
                }
                world.control(mover, gamepad.input)?;
                setup.script.act_on(mover, acts, hz, world)
            }
            Setup::Racer(setup) => {
                world.control(mover, setup.script.controls(tick, hz))?;
                setup.script.act_on(mover, acts, hz, world)
            }
        }
    }
}

impl<T: Copy + Default> Script<T> {
    /// Gives `mover` the actions of the world's next tick, if it `acts`.
    #[inline]
    fn act_on(
        &self,
        mover: Handle,
        acts: bool,
        hz: f64,
        world: &mut World,
    ) -> Result<(), WorldError> {
        if !acts || !self.has_actions() {
            return Ok(());
        }
        self.actions(world.ticks(), hz).try_for_each(|action| world.act(mover, action))
    }
}
