//! Plays a scene's scripts in its world.

use std::collections::BTreeMap;

use anyup::glam::Vec2;
use anyup::world::{Handle, World, WorldError};

use super::Part;
use crate::scene::{Gamepad, Mover, Script, Setup};

/// The scripts that turn cameras in this tick, by their walkers.
#[derive(Default)]
pub(super) struct Looks<'a> {
    scripts: BTreeMap<Handle, &'a Script<Gamepad>>,
    hz: f64,
}

impl Looks<'_> {
    /// Turns the cameras that follow those walkers.
    pub(super) fn share(self, world: &mut World) {
        let Self { scripts, hz } = self;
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

    /// Gives its `part` the controls of the world's next tick, at `hz` ticks a second. With `acts`,
    /// it is also given that tick's actions.
    pub(super) fn play<'a>(
        &'a self,
        part: Part,
        acts: bool,
        hz: f64,
        looks: &mut Looks<'a>,
        world: &mut World,
    ) -> Result<(), WorldError> {
        let (tick, Part { mover, camera }) = (world.ticks(), part);
        match &self.setup {
            Setup::Walker(setup) => {
                let mut gamepad = setup.script.controls(tick, hz);
                if gamepad.look != Vec2::ZERO {
                    looks.scripts.insert(mover, &setup.script);
                    looks.hz = hz;
                }
                if world.is_paused(camera) == Ok(false) {
                    gamepad.input.toward += world.stick(camera, gamepad.stick)?;
                }
                world.control(mover, gamepad.input)?;
                setup
                    .script
                    .actions(tick, hz)
                    .filter(|_| acts)
                    .try_for_each(|it| world.act(mover, it))
            }
            Setup::Racer(setup) => {
                world.control(mover, setup.script.controls(tick, hz))?;
                setup
                    .script
                    .actions(tick, hz)
                    .filter(|_| acts)
                    .try_for_each(|it| world.act(mover, it))
            }
        }
    }
}
