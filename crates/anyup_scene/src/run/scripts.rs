//! Plays a scene's scripts in its world.

use anyup::glam::Vec2;
use anyup::world::{World, WorldError};

use super::Part;
use crate::scene::{Mover, Setup};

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
    pub(super) fn play(
        &self,
        part: Part,
        acts: bool,
        hz: f64,
        world: &mut World,
    ) -> Result<(), WorldError> {
        let (tick, Part { mover, camera }) = (world.ticks(), part);
        match &self.setup {
            Setup::Walker(setup) => {
                let mut gamepad = setup.script.controls(tick, hz);
                if world.is_paused(camera) == Ok(false) {
                    gamepad.input.toward += world.stick(camera, gamepad.stick)?;
                    let Vec2 { x: yaw, y: pitch } = gamepad.look * hz.recip() as f32;
                    world.look(camera, yaw, pitch)?;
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
