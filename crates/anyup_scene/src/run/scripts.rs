//! Plays a scene's scripts in its world.

use std::collections::BTreeMap;

use anyup::glam::Vec2;
use anyup::world::{Handle, World, WorldError};

use super::Part;
use crate::scene::{Mover, Setup};

/// How scripts turn their walkers' cameras in one tick, in degrees.
#[derive(Default)]
pub(super) struct Looks(BTreeMap<Handle, Look>);

struct Look {
    own_camera: Handle,
    turn: Vec2,
}

impl Looks {
    /// Turns the other cameras that follow those walkers too.
    pub(super) fn share(self, world: &mut World) {
        if self.0.is_empty() {
            return;
        }
        for camera in world.cameras().collect::<Vec<_>>() {
            let look =
                world.camera_target(camera).ok().flatten().and_then(|target| self.0.get(&target));
            if let Some(Look { turn, .. }) = look.filter(|look| look.own_camera != camera) {
                _ = world.look(camera, turn.x, turn.y);
            }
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
    pub(super) fn play(
        &self,
        part: Part,
        acts: bool,
        hz: f64,
        looks: &mut Looks,
        world: &mut World,
    ) -> Result<(), WorldError> {
        let (tick, Part { mover, camera }) = (world.ticks(), part);
        match &self.setup {
            Setup::Walker(setup) => {
                let mut gamepad = setup.script.controls(tick, hz);
                let turn = gamepad.look * hz.recip() as f32;
                if turn != Vec2::ZERO {
                    looks.0.insert(mover, Look { own_camera: camera, turn });
                }
                if world.is_paused(camera) == Ok(false) {
                    gamepad.input.toward += world.stick(camera, gamepad.stick)?;
                    world.look(camera, turn.x, turn.y)?;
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
